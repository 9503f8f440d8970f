import { flatMap } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isObject, type Json } from '../../json/value';
import type { Envelope } from '../../read/types';
import type { FormatId, ModelReply, ModelRequest, Step, Stop, Tool } from '../events';
import type { Emit } from '../wire-event';
import { STREAM_EVENT, type Format, type FormatReader } from '../format';
import { field, hasShape, listOf, stringAt, type ShapeTest } from './fields';
import { readSettings } from './settings';
import { isFromModel } from './steps';
import { readUsage } from './usage';

/** The parts of a request that each format stores in a different place. */
interface RequestParts extends Pick<
  ModelRequest,
  'hasUnlistedTools' | 'continuesStored' | 'previousReplyId' | 'toolChoice' | 'answerSchema'
> {
  /** The list of messages or items. */
  history: JsonNode | undefined;
  /** The list of definitions. */
  definitions: JsonNode | undefined;
  /** A system prompt that is not in the history. */
  system?: Step[];
}

export type ReplyParts = Omit<ModelReply, 'type' | 'format'>;

/** Joins the events of a format's streams. */
export interface StreamReader {
  /** Returns false for an object of another format, true for a stream event, or "response" for a complete reply. */
  read(event: JsonNode): boolean | string;
  /** Called for a request or a response, after which the next event may start a new reply. */
  onOtherMessage?(): void;
  close(): void;
}

/** Describes a model API by its shapes and their readers. A shape test must not match a later format in `FORMATS`. */
export interface Wire extends Pick<Format, 'label' | 'credentials' | 'requestRules'> {
  id: FormatId;
  traits?: Format['traits'];
  isRequest: ShapeTest;
  /** The default reads `messages` and `tools`. */
  readRequest?(node: JsonNode): RequestParts;
  isResponse?: ShapeTest;
  readResponse?(node: JsonNode): ReplyParts[];
  isTool?: ShapeTest;
  readTool(node: JsonNode): Tool[];
  /** An item is a message, or a call or result without its message. */
  isItem: ShapeTest;
  readItem(node: JsonNode): Step[];
  /** The stop reason, in formats that store it in the message. */
  stopOf?(item: JsonNode): Stop | undefined;
  /** The tool definitions inside an item. */
  toolsIn?(item: JsonNode): Tool[];
  /** Makes the corrections that need the complete list of steps. */
  postProcess?(steps: Step[], tools: readonly Tool[]): Step[];
  /** Needed if stream events have the same shape as items or definitions. */
  isStreamEvent?: ShapeTest;
  openStream?(emit: Emit): StreamReader;
}

export function wireFormat(wire: Wire): Format & { open(emit: Emit): FormatReader } {
  const { id, label, credentials, requestRules, traits = {} } = wire;
  return { id, label, credentials, requestRules, traits, open: (emit: Emit) => new WireReader(wire, emit) };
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
    if (streamed) return streamed === true ? STREAM_EVENT : streamed;
    if (!wire.isRequest(value)) return this.readResponse(node) ?? this.readExcerpt(node, envelope);
    this.stream?.onOtherMessage?.();
    this.readRequest(node, envelope);
    // A log record may merge the request and the response into one object.
    this.readResponse(node);
    return 'request';
  }

  flush(): void {
    this.stream?.close();
  }

  endResponse(): void {
    this.flush();
  }

  private readRequest(node: JsonNode, envelope: Envelope): void {
    const parts = this.wire.readRequest?.(node) ?? {
      history: field(node, 'messages'),
      definitions: field(node, 'tools'),
    };
    const { history, definitions, system = [], hasUnlistedTools, ...rest } = parts;
    const items = listOf(history);
    const declared = definitions && this.readTools(definitions);
    const inlineTools = this.toolsIn(items);
    const tools = inlineTools.length > 0 ? [...(declared ?? []), ...inlineTools] : declared;
    const steps = [...system, ...this.stepsOf(items, tools)];
    const model = stringAt(node, 'model') ?? stringAt(node, 'modelId');
    const settings = readSettings(node);
    // If the model is only in the URL, a body that ends with a call looks the same as a transcript.
    const looksSent = tools !== undefined || settings.size > 0 || envelope.url !== undefined;
    const isBody = model !== undefined || (looksSent && steps.at(-1)?.type !== 'call');
    this.emit({
      type: 'request',
      format: this.wire.id,
      node,
      envelope,
      isFullBody: history !== undefined && isBody,
      model,
      tools,
      hasUnlistedTools:
        hasUnlistedTools || (definitions ? definitions.hasGap() : inlineTools.length > 0 || node.hasGap()),
      steps,
      hasGap: history?.hasGap(),
      settings,
      // In V8, an object that starts with a spread and then adds keys is many times slower to create.
      ...rest,
    });
  }

  private readResponse(node: JsonNode): string | undefined {
    const { wire } = this;
    if (!wire.isResponse || !wire.readResponse || !hasShape(node.value, wire.isResponse)) return undefined;
    this.stream?.onOtherMessage?.();
    for (const parts of wire.readResponse(node)) {
      const usage = parts.choice === undefined ? readUsage(node) : undefined;
      this.emit({ type: 'reply', format: wire.id, usage, ...parts });
    }
    return 'response';
  }

  /** Reads one or more definitions, messages, calls or results that were copied without their body. */
  private readExcerpt(node: JsonNode, envelope: Envelope): string | undefined {
    const { isTool, isItem, id: format } = this.wire;
    const isTools = isTool !== undefined && hasShape(node.value, isTool);
    if (!isTools && !hasShape(node.value, isItem)) return undefined;
    if (Array.isArray(node.value) && !this.isOneList(node.value, isTools)) return undefined;
    const emitRequest = (tools: Tool[] | undefined, steps: Step[], hasUnlistedTools?: boolean): void => {
      const excerpt = {
        isFullBody: false,
        isExcerpt: isObject(node.value),
        hasGap: node.hasGap(),
        settings: new Map(),
      };
      this.emit({ type: 'request', format, node, envelope, tools, hasUnlistedTools, steps, ...excerpt });
    };
    const items = listOf(node);
    if (isTools) {
      emitRequest(this.readTools(node), [], node.hasGap());
      return 'tools';
    }
    const siblingTools = this.readTools(field(node, 'tools'));
    const inlineTools = this.toolsIn(items);
    const tools = inlineTools.length > 0 ? inlineTools : siblingTools;
    if (tools.length > 0) emitRequest(tools, [], inlineTools.length > 0 || node.hasGap());
    const steps = this.stepsOf(items, tools);
    const lastItem = items.at(-1);
    if (lastItem && isModelTurn(steps, node)) {
      const [stop, usage] = [this.wire.stopOf?.(lastItem), readUsage(lastItem)];
      this.emit({ type: 'reply', format, node, steps, stop, usage, isExcerpt: true });
    } else if (steps.length > 0) emitRequest(undefined, steps);
    return steps.every(({ type }) => type === 'call') ? 'calls' : 'messages';
  }

  /** False for an array of bodies, stream events or other records, whose items are read one by one. */
  private isOneList(items: Json[], isTools: boolean): boolean {
    const { isItem, isRequest, isResponse, isStreamEvent } = this.wire;
    if (hasShape(items, isRequest) || (isStreamEvent && hasShape(items, isStreamEvent))) return false;
    if (isTools) return !hasShape(items, isItem);
    // A history may contain complete responses, but then it also has a user message.
    if (isResponse && hasShape(items, isResponse) && !hasShape(items, ({ role }) => role === 'user')) return false;
    return !hasShape(items, (item) => !isItem(item) && !item.role && !item.type && Object.keys(item).length > 0);
  }

  private readTools(list: JsonNode | undefined): Tool[] {
    return flatMap(listOf(list), (tool) => this.wire.readTool(tool));
  }

  private toolsIn(items: JsonNode[]): Tool[] {
    return this.wire.toolsIn ? flatMap(items, (item) => this.wire.toolsIn?.(item) ?? []) : [];
  }

  private stepsOf(items: JsonNode[], tools: readonly Tool[] = []): Step[] {
    const steps = flatMap(items, (item) => this.wire.readItem(item));
    return this.wire.postProcess?.(steps, tools) ?? steps;
  }
}

/** A single message may contain the results of its own calls, but a list with results is a history. */
function isModelTurn(steps: Step[], node: JsonNode): boolean {
  const [first] = steps;
  return first !== undefined && (Array.isArray(node.value) ? steps.every(isFromModel) : isFromModel(first));
}
