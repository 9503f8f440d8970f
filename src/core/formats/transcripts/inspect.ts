import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { textArguments, unknownArguments } from '../common/arguments';
import { field, firstField, numberAt, stringAt } from '../common/fields';
import { callStep, messageSteps, resultStep, roleOf, textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import type { CallStep, Role, Step, Usage } from '../events';
import { recordFormat, type ReaderHost } from '../format';
import { readCall as readChatCall, readTool } from '../openai-chat/messages';
import { TranscriptWriter, type ReplyDetails } from './writer';

const ATTACHMENT = 'attachment://';

const choiceOf = (event: JsonNode): JsonNode | undefined => field(event, 'output', 'choices')?.get(0);

/** Messages in early logs have no id. */
const messageKey = (message: JsonNode | undefined): string | undefined =>
  stringAt(message?.items('tool_calls')[0], 'id') ?? stringAt(message, 'id');

function readCall(call: JsonNode): CallStep {
  if (call.object('function')) return readChatCall(call);
  const written = field(call, 'arguments');
  // Inspect does not keep the arguments that it could not parse.
  let payload = field(call, 'parse_error') ? unknownArguments(call) : textArguments(written, call);
  if (written && JSON.stringify(written.value).includes(ATTACHMENT)) payload = Payload.text(written.passage(), true);
  return callStep(call, stringAt(call, 'id'), stringAt(call, 'function'), payload);
}

/** Whether `input_tokens` includes the cached tokens depends on the provider, but the total always does. */
function usageOf(counts: JsonNode | undefined): Usage | undefined {
  const [total, output] = [numberAt(counts, 'total_tokens'), numberAt(counts, 'output_tokens')];
  const input = total && output !== undefined ? total - output : numberAt(counts, 'input_tokens');
  return counts && { input, output, cached: numberAt(counts, 'input_tokens_cache_read') };
}

/** Reads one sample. Its `messages` are the conversation. Its `events` add tools, token counts and subagents. */
class SampleReader {
  private readonly events: JsonNode[];

  constructor(
    private readonly sample: JsonNode,
    private readonly host: ReaderHost,
  ) {
    this.events = sample.items('events');
  }

  read(): void {
    const modelEvents = new Map(
      this.eventsOf('model').map((event) => [messageKey(choiceOf(event)?.get('message')), event]),
    );
    modelEvents.delete(undefined);
    const writer = new TranscriptWriter('inspect', this.host);
    for (const message of this.sample.items('messages')) {
      const key = messageKey(message);
      this.addMessage(writer, message, modelEvents.get(key));
      modelEvents.delete(key);
    }
    writer.addError(this.host.locate(this.sample), field(this.sample, 'error', 'message'));
    this.readOtherTurns([...modelEvents.values()]);
  }

  private eventsOf(kind: string): JsonNode[] {
    return this.events.filter((event) => event.string('event') === kind);
  }

  /** Reads the turns that are not in `messages`, by span. A span with no call, such as a grader's, is skipped. */
  private readOtherTurns(modelEvents: JsonNode[]): void {
    const toolEvents = new Map(this.eventsOf('tool').map((event) => [event.string('id'), event]));
    const spanNames = new Map(this.eventsOf('span_begin').map((event) => [event.string('id'), event.string('name')]));
    const writers = new Map<string | undefined, TranscriptWriter>();
    for (const event of modelEvents) {
      const [span, message] = [event.string('span_id'), choiceOf(event)?.get('message')];
      const calls = message?.items('tool_calls') ?? [];
      if (!message || (calls.length === 0 && !writers.has(span))) continue;
      const writer = getOrCreate(writers, span, () => this.startSubagent(spanNames.get(span) ?? span, event));
      this.addMessage(writer, message, event);
      for (const run of calls.flatMap((call) => toolEvents.get(call.string('id')) ?? []))
        writer.add(this.host.locate(run), [this.readResult(run, run.string('id'))]);
    }
  }

  private startSubagent(name: string | undefined, firstEvent: JsonNode): TranscriptWriter {
    const writer = new TranscriptWriter('inspect', this.host, undefined, name ?? 'unnamed');
    const prompts = firstEvent.items('input').flatMap((message) => this.readMessage(message));
    writer.add(
      this.host.locate(firstEvent),
      prompts.filter((step) => step.type === 'text' && /^(?:system|user)$/.test(step.role)),
    );
    return writer;
  }

  private addMessage(writer: TranscriptWriter, message: JsonNode, event: JsonNode | undefined): void {
    const location = this.host.locate(message);
    const tools = event?.items('tools').flatMap((tool) => readTool('inspect', tool)) ?? [];
    const details: ReplyDetails = {
      model: stringAt(message, 'model') ?? stringAt(event, 'model'),
      stop: event && readStop(field(choiceOf(event), 'stop_reason')),
      usage: usageOf(field(event, 'output', 'usage')),
    };
    writer.declare(location, tools, true);
    writer.add(location, this.readMessage(message), details);
    writer.endReply();
  }

  private readMessage(message: JsonNode): Step[] {
    const role = stringAt(message, 'role');
    if (role === 'tool') return [this.readResult(message, stringAt(message, 'tool_call_id'))];
    const readPart = (part: JsonNode, partRole: Role): Step[] => [
      ...textSteps('reasoning', this.resolve(field(part, field(part, 'redacted')?.value ? 'summary' : 'reasoning'))),
      ...textSteps(partRole, this.resolve(field(part, 'text'))),
    ];
    const texts = messageSteps(message, roleOf(role), this.resolve(field(message, 'content')), readPart);
    return [...texts, ...message.items('tool_calls').map(readCall)];
  }

  private readResult(node: JsonNode, id: string | undefined): Step {
    const error = field(node, 'error');
    const content = field(error, 'message') ?? firstField(node, 'content', 'result');
    return resultStep(node, id, stringAt(node, 'function'), this.resolve(content), error !== undefined);
  }

  /** A long text is stored once, in `attachments`. */
  private resolve(node: JsonNode | undefined): JsonNode | undefined {
    if (typeof node?.value !== 'string' || !node.value.startsWith(ATTACHMENT)) return node;
    return this.sample.get('attachments')?.get(node.value.slice(ATTACHMENT.length)) ?? node;
  }
}

export const inspect = recordFormat('inspect', 'Inspect', (host) => ({
  read(node, { epoch, target, messages }) {
    if (typeof epoch !== 'number' || target === undefined || !Array.isArray(messages)) return undefined;
    new SampleReader(node, host).read();
    return 'log sample';
  },
}));
