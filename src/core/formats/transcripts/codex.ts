import type { JsonNode } from '../../json/node';
import { isObject, type JsonObject } from '../../json/value';
import { field, firstField, hasType, numberAt, stringAt } from '../common/fields';
import { textSteps } from '../common/steps';
import type { Draft, ResultStep, Step } from '../events';
import { recordFormat, TRANSCRIPT_LINE, type ReaderHost, type RecordReader } from '../format';
import { readItem, toolsIn } from '../openai-responses/items';
import type { RecordLocation, SavedConversation } from '../origin';
import { isExecEvent, isFailure, readExecItem } from './codex-items';
import { TranscriptWriter } from './writer';

const isRolloutLine = hasType('session_meta', 'turn_context', 'response_item', 'event_msg', 'compacted', 'world_state');

/** The header that Codex writes above a command's output, or the end of its earlier JSON form. */
const EXIT_CODE =
  /^(?:(?:Chunk ID|Wall time): .*\n){0,2}(?:Exit code:|Process exited with code) (-?\d+)|"metadata":\{"exit_code":(-?\d+)[^{}]{0,80}\}\}$/;

function hasFailedExit({ content }: ResultStep): boolean {
  const match = EXIT_CODE.exec(content?.rawText?.text ?? '');
  return match !== null && (match[1] ?? match[2]) !== '0';
}

function readSessionIds(meta: JsonNode): SavedConversation {
  const id = stringAt(meta, 'id');
  const parent = stringAt(field(meta, 'source', 'subagent', 'thread_spawn'), 'parent_thread_id');
  return id !== undefined && parent !== undefined ? { session: parent, agent: id } : { session: id };
}

class CodexReader implements RecordReader {
  private current: TranscriptWriter | undefined;
  private model: string | undefined;
  /** By call id. The event that reports a failure may come before or after the result. */
  private readonly results = new Map<string | undefined, Draft<ResultStep>>();
  private readonly failedIds = new Set<string | undefined>();

  constructor(private readonly host: ReaderHost) {}

  private get writer(): TranscriptWriter {
    return (this.current ??= new TranscriptWriter('codex', this.host));
  }

  read(line: JsonNode, value: JsonObject): string | undefined {
    const payload = isObject(value.payload) && isRolloutLine(value) ? line.get('payload') : undefined;
    if (payload) this.readRolloutLine(line.string('type'), payload, this.host.locate(line));
    else if (isExecEvent(value)) this.readExecEvent(line, this.host.locate(line));
    else return undefined;
    return TRANSCRIPT_LINE;
  }

  flush(): void {
    this.current = this.model = undefined;
    this.results.clear();
    this.failedIds.clear();
  }

  private startSession({ session, agent }: SavedConversation): void {
    this.flush();
    this.current = new TranscriptWriter('codex', this.host, session, agent);
  }

  private readRolloutLine(type: string | undefined, payload: JsonNode, location: RecordLocation): void {
    if (type === 'session_meta') {
      this.startSession(readSessionIds(payload));
      this.writer.add(location, textSteps('system', field(payload, 'base_instructions', 'text')));
    } else if (type === 'turn_context') this.model = stringAt(payload, 'model');
    else if (type === 'event_msg') this.readEvent(payload, location);
    else if (type === 'response_item') {
      this.writer.declare(location, toolsIn(payload), false);
      const steps = readItem(payload).map((step) => this.withErrorFlag(step));
      this.writer.add(location, steps, { model: this.model });
    }
  }

  private withErrorFlag(step: Step): Step {
    if (step.type === 'call') this.results.delete(step.id);
    if (step.type !== 'result') return step;
    const hasFailed = this.failedIds.delete(step.id) || hasFailedExit(step);
    const result = hasFailed ? { ...step, isError: true } : step;
    this.results.set(step.id, result);
    return result;
  }

  /** Events repeat the items for the terminal. Only they have the token counts and the error flags. */
  private readEvent(event: JsonNode, location: RecordLocation): void {
    const counts = field(event, 'info', 'last_token_usage');
    if (counts) this.endReply(counts);
    if (event.string('type') === 'error') this.writer.addError(location, field(event, 'message'));
    const item = event.object('item') ?? event;
    const id = stringAt(item, 'call_id') ?? stringAt(item, 'id');
    if (id === undefined || !isFailure(item)) return;
    const result = this.results.get(id);
    if (result) result.isError = true;
    else this.failedIds.add(id);
  }

  private readExecEvent(event: JsonNode, location: RecordLocation): void {
    const [type, item] = [event.string('type'), event.object('item')];
    if (type === 'thread.started') this.startSession({ session: stringAt(event, 'thread_id') });
    else if (type === 'turn.failed') this.writer.addError(location, firstField(event.object('error'), 'message'));
    else if (type === 'item.completed' && item) this.writer.add(location, readExecItem(item));
  }

  private endReply(counts: JsonNode): void {
    const [input, output] = [numberAt(counts, 'input_tokens'), numberAt(counts, 'output_tokens')];
    this.writer.endReply({ usage: { input, output, cached: numberAt(counts, 'cached_input_tokens') } });
  }
}

export const codex = recordFormat('codex', 'Codex', (host) => new CodexReader(host));
