import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isSyntaxError, scan } from '../../json/scan';
import { skipSpace } from '../../json/tokens';
import { isObject, type JsonObject } from '../../json/value';
import { ReplyBuilder } from '../common/reply-builder';
import { field, hasShape, listOf, numberAt, rawField, stringAt, type Shape } from '../common/fields';
import { textOf } from '../common/steps';
import { readStop } from '../common/stops';
import type { StreamReader } from '../common/wire';
import type { Emit } from '../events';
import { PartialArguments } from './partial-arguments';
import { readCall, readPart, textRole } from './parts';

const hasFinish: Shape = (value) => rawField(value, 'finishReason') !== undefined;
const hasParts: Shape = ({ content }) => isObject(content) && content.parts !== undefined;

/** One candidate, from a whole response or from the chunks of a stream: the two have the same shape. */
class Candidate {
  private chunks = 0;
  private open: PartialArguments | undefined;
  /** Text after a call is a step of its own. */
  private calls = 0;
  /** The first piece of what the model said. */
  private opening = '';
  private stops = 0;

  constructor(readonly builder: ReplyBuilder) {}

  read(node: JsonNode, chunk: JsonNode): void {
    this.chunks++;
    for (const part of listOf(field(node, 'content', 'parts'))) this.readPart(part, chunk);
    const stop = readStop(field(node, 'finishReason'));
    if (!stop) return;
    this.stops++;
    this.builder.reply.stop = { ...stop, detail: stringAt(node, 'finishMessage') };
  }

  /** Some models put `STOP` on every chunk, so it ends a reply only if that is whole, or is now printed again. */
  continuesIn(node: JsonNode): boolean {
    const { stop } = this.builder.reply;
    if (!stop) return true;
    if (stop.kind !== 'finished' || this.stops < this.chunks || this.calls > 0) return false;
    const text = textOf(field(node, 'content', 'parts'))?.text ?? '';
    if (this.chunks > 1) return text !== this.opening || text.length < 8;
    return this.startsJson ? this.isInsideJson : this.opening === '' || !text.startsWith(this.opening);
  }

  close(): void {
    const { builder } = this;
    // A lone response with no finish reason was more likely trimmed by hand than cut short.
    builder.hasEnded = this.chunks === 1 && !this.open && !this.isInsideJson;
    this.open?.finish(builder.reply.stop?.kind === 'finished');
    builder.close();
  }

  private get startsJson(): boolean {
    return /^\s*[{[]/.test(this.opening);
  }

  private get isInsideJson(): boolean {
    return this.startsJson && isSyntaxError(scan(this.opening, skipSpace(this.opening, 0)));
  }

  private readPart(part: JsonNode, chunk: JsonNode): void {
    const call = field(part, 'functionCall');
    if (!call && stringAt(part, 'text')) {
      const role = textRole(part, 'assistant');
      if (role === 'assistant') this.opening ||= stringAt(part, 'text')!;
      return this.builder.appendText(role + this.calls, role, part.get('text'), chunk);
    }
    if (!call) return void this.builder.open(part, readPart(part));
    // At a printer's depth limit the values are hidden, and only the keys tell a call's start from its further pieces.
    const [flag, partial] = [field(call, 'willContinue'), field(call, 'partialArgs')];
    const willContinue = flag?.value === true || flag?.hasGap() || (partial !== undefined && call.hasGap());
    const pieces = partial?.hasGap() ? [partial, ...partial.items()] : listOf(partial);
    const isNamed = stringAt(call, 'name') !== undefined || field(call, 'name')?.hasGap();
    if (isNamed || (!this.open && (pieces.length > 0 || call.hasGap()))) {
      this.open?.finish(true);
      const step = readCall(call);
      this.builder.open(part, [step]);
      this.calls++;
      this.open = willContinue || pieces.length > 0 ? new PartialArguments(step) : undefined;
    }
    for (const piece of pieces) this.open?.add(piece, chunk);
    if (willContinue) return;
    this.open?.finish(true);
    this.open = undefined;
  }
}

export class GeminiStream implements StreamReader {
  private readonly candidates = new Map<number, Candidate>();
  private id: string | undefined;

  constructor(private readonly emit: Emit) {}

  read(chunk: JsonNode): boolean | string {
    const value = chunk.value as JsonObject;
    const isCandidate = hasParts(value) && hasFinish(value);
    if (!isCandidate && !hasShape(value.candidates, (candidate) => hasParts(candidate) || hasFinish(candidate)))
      return false;
    const id = stringAt(chunk, 'responseId');
    if (id !== this.id) this.close();
    this.id = id;
    let isWhole = true;
    for (const node of isCandidate ? [chunk] : listOf(chunk.get('candidates'))) {
      const index = numberAt(node, 'index') ?? (isCandidate ? 0 : Number(node.key) || 0);
      const known = this.candidates.get(index);
      if (known && !known.continuesIn(node)) {
        known.close();
        this.candidates.delete(index);
      }
      isWhole &&= !this.candidates.has(index) && hasShape(node.value, hasFinish);
      const details = { id, model: stringAt(chunk, 'modelVersion'), choice: index || undefined };
      getOrCreate(
        this.candidates,
        index,
        () => new Candidate(new ReplyBuilder('gemini', chunk, this.emit, details)),
      ).read(node, chunk);
    }
    return isWhole ? 'response' : true;
  }

  onOtherMessage(): void {
    this.close();
  }

  close(): void {
    for (const candidate of this.candidates.values()) candidate.close();
    this.candidates.clear();
  }
}
