import type { JsonNode } from '../../json/node';
import { isObject, type Json } from '../../json/value';
import type { Envelope } from '../../read/types';
import type { Emit, FormatId, ModelReply, ModelRequest, Step, Stop, Tool } from '../events';
import type { Format, FormatReader } from '../format';
import { field, hasShape, listOf, stringAt, type Shape } from './fields';
import { readSettings } from './settings';

/** What only the format can say about a request. */
interface RequestParts extends Pick<
  ModelRequest,
  'hasUnlistedTools' | 'continuesStored' | 'toolChoice' | 'answerSchema'
> {
  /** The list of messages or items. */
  history: JsonNode | undefined;
  /** The list of definitions. */
  definitions: JsonNode | undefined;
  /** A system prompt that stands outside the history. */
  system?: Step[];
}

export type ReplyParts = Omit<ModelReply, 'type' | 'format'>;

/** Joins the events of a format's streams. */
export interface StreamReader {
  /** False if the object is not an event of this format. A name if it turned out to be a whole reply. */
  read(event: JsonNode): boolean | string;
  /** A request came by, so the next event may be the first of its reply. */
  onOtherMessage?(): void;
  close(): void;
}

/** A model API, as its shapes and how to read each. A test must not pass the shapes of a format later in the list. */
export interface Wire extends Pick<Format, 'label' | 'credentials'> {
  id: FormatId;
  traits?: Format['traits'];
  isRequest: Shape;
  readRequest(node: JsonNode): RequestParts;
  isResponse?: Shape;
  readResponse?(node: JsonNode): ReplyParts[];
  isTool?: Shape;
  readTool(node: JsonNode): Tool[];
  /** A message, or a call or result taken out of one. */
  isItem: Shape;
  readItem(node: JsonNode): Step[];
  /** Why the model stopped, where a message says so itself. */
  stopOf?(item: JsonNode): Stop | undefined;
  /** The definitions that an item brings with it. */
  toolsIn?(item: JsonNode): Tool[];
  /** Mends what only shows in a whole list of steps. */
  postProcess?(steps: Step[], tools: readonly Tool[]): Step[];
  /** Where a stream's events could pass for items or definitions. */
  isStreamEvent?: Shape;
  openStream?(emit: Emit): StreamReader;
}

export function wireFormat(wire: Wire): Format {
  const { id, label, credentials, traits = {} } = wire;
  return { id, label, credentials, traits, open: (emit) => new WireReader(wire, emit) };
}

class WireReader implements FormatReader {
  private readonly stream: StreamReader | undefined;

  constructor(
    private readonly wire: Wire,
    private readonly emit: Emit,
  ) {
    this.stream = wire.openStream?.(emit);
  }

  read(node: JsonNode, envelope: Envelope): string | undefined {
    const { wire } = this;
    const { value } = node;
    if (Array.isArray(value)) return this.readExcerpt(node, envelope);
    if (!isObject(value) || value.jsonrpc !== undefined) return undefined;
    const streamed = this.stream?.read(node);
    if (streamed) return streamed === true ? 'stream event' : streamed;
    if (!wire.isRequest(value)) return this.readResponse(node) ?? this.readExcerpt(node, envelope);
    this.stream?.onOtherMessage?.();
    this.readRequest(node, wire.readRequest(node), envelope);
    // A log record may merge the two bodies.
    this.readResponse(node);
    return 'request';
  }

  flush(): void {
    this.stream?.close();
  }

  private readRequest(node: JsonNode, parts: RequestParts, envelope: Envelope): void {
    const { history, definitions, system = [], ...rest } = parts;
    const items = listOf(history);
    const declared = definitions && listOf(definitions).flatMap((tool) => this.wire.readTool(tool));
    const inlineTools = this.toolsIn(items);
    const tools = inlineTools.length > 0 ? [...(declared ?? []), ...inlineTools] : declared;
    const steps = [...system, ...this.stepsOf(items, tools)];
    const model = stringAt(node, 'model') ?? stringAt(node, 'modelId');
    const settings = readSettings(node);
    // Where the model is named in the URL, a body cannot be told from a transcript that stops at a call.
    const isBody = model !== undefined || ((tools !== undefined || settings.size > 0) && steps.at(-1)?.type !== 'call');
    this.emit({
      ...rest,
      type: 'request',
      format: this.wire.id,
      node,
      envelope,
      isFullBody: history !== undefined && isBody,
      model,
      tools,
      hasUnlistedTools:
        rest.hasUnlistedTools || (definitions ? definitions.hasGap() : inlineTools.length > 0 || node.hasGap()),
      steps,
      hasGap: history?.hasGap(),
      settings,
    });
  }

  private readResponse(node: JsonNode): string | undefined {
    if (!this.wire.isResponse || !hasShape(node.value, this.wire.isResponse)) return undefined;
    this.stream?.onOtherMessage?.();
    for (const parts of this.wire.readResponse!(node)) this.emit({ type: 'reply', format: this.wire.id, ...parts });
    return 'response';
  }

  /** Definitions, messages, calls or results that were cut out of their body: one, or a list. */
  private readExcerpt(node: JsonNode, envelope: Envelope): string | undefined {
    const { isTool, isItem, id: format } = this.wire;
    const isTools = isTool !== undefined && hasShape(node.value, isTool);
    if (!isTools && !hasShape(node.value, isItem)) return undefined;
    if (Array.isArray(node.value) && !this.isOneList(node.value, isTools)) return undefined;
    const request = (tools: Tool[] | undefined, steps: Step[], hasUnlistedTools?: boolean): void => {
      const piece = { isFullBody: false, hasGap: node.hasGap(), settings: new Map() };
      this.emit({ type: 'request', format, node, envelope, tools, hasUnlistedTools, steps, ...piece });
    };
    const items = listOf(node);
    if (isTools) {
      request(
        items.flatMap((tool) => this.wire.readTool(tool)),
        [],
        node.hasGap(),
      );
      return 'tools';
    }
    const siblingTools = listOf(field(node, 'tools')).flatMap((tool) => this.wire.readTool(tool));
    const inlineTools = this.toolsIn(items);
    const tools = inlineTools.length > 0 ? inlineTools : siblingTools;
    if (tools.length > 0) request(tools, [], inlineTools.length > 0 || node.hasGap());
    const steps = this.stepsOf(items, tools);
    if (isModelTurn(steps, node)) {
      this.emit({ type: 'reply', format, node, steps, stop: this.wire.stopOf?.(items.at(-1)!), isExcerpt: true });
    } else if (steps.length > 0) request(undefined, steps);
    return steps.every(({ type }) => type === 'call') ? 'calls' : 'messages';
  }

  /** Bodies, events and other records that share an array are read one by one instead. */
  private isOneList(items: Json[], isTools: boolean): boolean {
    const { isItem, isRequest, isResponse, isStreamEvent } = this.wire;
    if (hasShape(items, isRequest) || (isStreamEvent && hasShape(items, isStreamEvent))) return false;
    if (isTools) return !hasShape(items, isItem);
    // Hosts append a whole response to their history.
    if (isResponse && hasShape(items, isResponse) && !hasShape(items, ({ role }) => role === 'user')) return false;
    return !hasShape(items, (item) => !isItem(item) && !item.role && !item.type && Object.keys(item).length > 0);
  }

  private toolsIn(items: JsonNode[]): Tool[] {
    return this.wire.toolsIn ? items.flatMap((item) => this.wire.toolsIn!(item)) : [];
  }

  private stepsOf(items: JsonNode[], tools: readonly Tool[] = []): Step[] {
    // A loop, since `flatMap` is several times slower and a history can be long.
    const steps: Step[] = [];
    for (const item of items) for (const step of this.wire.readItem(item)) steps.push(step);
    return this.wire.postProcess?.(steps, tools) ?? steps;
  }
}

/** A lone message may hold the results of its own calls; a list with results is a history. */
function isModelTurn(steps: Step[], node: JsonNode): boolean {
  const isModels = (step: Step): boolean =>
    step.type === 'call' || (step.type === 'text' && (step.role === 'assistant' || step.role === 'reasoning'));
  return steps.length > 0 && (Array.isArray(node.value) ? steps.every(isModels) : isModels(steps[0]!));
}
