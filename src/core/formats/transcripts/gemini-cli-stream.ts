import type { JsonNode } from '../../json/node';
import { join } from '../../json/passage';
import type { JsonObject } from '../../json/value';
import { objectArguments } from '../common/arguments';
import { field, stringAt } from '../common/fields';
import { callStep, resultStep, roleOf, textSteps } from '../common/steps';
import type { Draft, Step, TextStep } from '../events';
import type { ReaderHost } from '../format';
import { TranscriptWriter } from './writer';

function readEvent(event: JsonNode): Step[] {
  const [type, id] = [event.string('type'), stringAt(event, 'tool_id')];
  if (type === 'message') return textSteps(roleOf(stringAt(event, 'role')), field(event, 'content'));
  if (type === 'tool_use')
    return [callStep(event, id, stringAt(event, 'tool_name'), objectArguments(field(event, 'parameters'), event))];
  const content = field(event, 'error', 'message') ?? field(event, 'output');
  return type === 'tool_result' ? [resultStep(event, id, undefined, content, event.string('status') === 'error')] : [];
}

/** Reads the events of `gemini --output-format stream-json`. */
export class GeminiCliStream {
  private writer: TranscriptWriter | undefined;
  private model: string | undefined;
  /** The fragments of the text that the model is writing. */
  private deltas: TextStep[] = [];

  constructor(private readonly host: ReaderHost) {}

  /** Returns false for any other object. */
  read(event: JsonNode, { type, tool_id, session_id, model, content, stats }: JsonObject): boolean {
    if (type === 'init' && typeof session_id === 'string' && typeof model === 'string') {
      this.close();
      this.writer = new TranscriptWriter('gemini-cli', this.host, session_id);
      this.model = model;
      return true;
    }
    const isTool = tool_id !== undefined && (type === 'tool_use' || type === 'tool_result');
    const isOther = (type === 'message' && typeof content === 'string') || (type === 'result' && stats !== undefined);
    if (!isTool && !(this.writer && isOther)) return false;
    this.writer ??= new TranscriptWriter('gemini-cli', this.host);
    const steps = readEvent(event);
    const delta = event.get('delta')?.value === true ? steps.filter((step) => step.type === 'text') : undefined;
    if (!delta) this.joinDeltas();
    if (this.deltas.length === 0) this.writer.add(this.host.locate(event), steps, { model: this.model });
    this.deltas.push(...(delta ?? []));
    return true;
  }

  close(): void {
    this.joinDeltas();
    this.writer = this.model = undefined;
  }

  /** Only the first fragment was added as a step. */
  private joinDeltas(): void {
    const first: Draft<TextStep> | undefined = this.deltas[0];
    if (first) first.text = join(this.deltas.map(({ text }) => text));
    this.deltas = [];
  }
}
