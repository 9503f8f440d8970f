import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isSyntaxError, scan } from '../../json/scan';
import { skipSpace } from '../../json/tokens';
import { isObject, type JsonObject } from '../../json/value';
import { ReplyBuilder } from '../common/reply-builder';
import { field, hasShape, listOf, numberAt, rawField, stringAt, type ShapeTest } from '../common/fields';
import { textOf } from '../common/steps';
import { readStop } from '../common/stops';
import type { StreamReader } from '../common/wire';
import type { Emit } from '../wire-event';
import { PartialArguments } from './partial-arguments';
import { readCall, readPart, textRole } from './parts';

const hasFinish: ShapeTest = (value) => rawField(value, 'finishReason') !== undefined;
const hasParts: ShapeTest = ({ content }) => isObject(content) && content.parts !== undefined;

/** One candidate, from a complete response or from the chunks of a stream: the two have the same shape. */
class Candidate {
  private chunkCount = 0;
  private openCall: PartialArguments | undefined;
  /** Part of the key of a text block, because text after a call is a separate step. */
  private callCount = 0;
  /** The first fragment of the model's answer. */
  private firstText = '';
  private stopCount = 0;

  constructor(readonly builder: ReplyBuilder) {}

  read(node: JsonNode, chunk: JsonNode): void {
    this.chunkCount++;
    this.builder.addUsage(chunk);
    for (const part of listOf(field(node, 'content', 'parts'))) this.readPart(part, chunk);
    const stop = readStop(field(node, 'finishReason'));
    if (!stop) return;
    this.stopCount++;
    this.builder.reply.stop = { ...stop, detail: stringAt(node, 'finishMessage') };
  }

  /** Some models put `STOP` on every chunk, so it ends a reply only if the reply is complete or is printed again. */
  continuesIn(node: JsonNode): boolean {
    const { stop } = this.builder.reply;
    if (!stop) return true;
    if (stop.kind !== 'finished' || this.stopCount < this.chunkCount || this.callCount > 0) return false;
    const text = textOf(field(node, 'content', 'parts'))?.text ?? '';
    if (this.chunkCount > 1) return text !== this.firstText || text.length < 8;
    return this.startsJson ? this.isInsideJson : this.firstText === '' || !text.startsWith(this.firstText);
  }

  close(): void {
    const { builder } = this;
    // A single response with no finish reason was probably shortened by hand, not interrupted.
    builder.hasEnded = this.chunkCount === 1 && !this.openCall && !this.isInsideJson;
    this.openCall?.finish(builder.reply.stop?.kind === 'finished');
    builder.close();
  }

  private get startsJson(): boolean {
    return /^\s*[{[]/.test(this.firstText);
  }

  private get isInsideJson(): boolean {
    return this.startsJson && isSyntaxError(scan(this.firstText, skipSpace(this.firstText, 0)));
  }

  private readPart(part: JsonNode, chunk: JsonNode): void {
    const call = field(part, 'functionCall');
    const text = stringAt(part, 'text');
    if (!call && text) {
      const role = textRole(part, 'assistant');
      if (role === 'assistant') this.firstText ||= text;
      return this.builder.appendText(role + this.callCount, role, part.get('text'), chunk);
    }
    if (!call) return void this.builder.open(part, readPart(part));
    // A logger's depth limit hides the values, so only the keys distinguish a call's start from its later fragments.
    const [flag, partial] = [field(call, 'willContinue'), field(call, 'partialArgs')];
    const willContinue = flag?.value === true || flag?.hasGap() || (partial !== undefined && call.hasGap());
    const fragments = partial?.hasGap() ? [partial, ...partial.items()] : listOf(partial);
    const isNamed = stringAt(call, 'name') !== undefined || field(call, 'name')?.hasGap();
    if (isNamed || (!this.openCall && (fragments.length > 0 || call.hasGap()))) {
      this.openCall?.finish(true);
      const step = readCall(call);
      this.builder.open(part, [step]);
      this.callCount++;
      this.openCall = willContinue || fragments.length > 0 ? new PartialArguments(step) : undefined;
    }
    for (const fragment of fragments) this.openCall?.add(fragment, chunk);
    if (willContinue) return;
    this.openCall?.finish(true);
    this.openCall = undefined;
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
    let isComplete = true;
    for (const node of isCandidate ? [chunk] : listOf(chunk.get('candidates'))) {
      const index = numberAt(node, 'index') ?? (isCandidate ? 0 : Number(node.key) || 0);
      const known = this.candidates.get(index);
      if (known && !known.continuesIn(node)) {
        known.close();
        this.candidates.delete(index);
      }
      isComplete &&= !this.candidates.has(index) && hasShape(node.value, hasFinish);
      const details = { id, model: stringAt(chunk, 'modelVersion'), choice: index || undefined };
      const create = (): Candidate => new Candidate(new ReplyBuilder('gemini', chunk, this.emit, details));
      getOrCreate(this.candidates, index, create).read(node, chunk);
    }
    return isComplete ? 'response' : true;
  }

  onOtherMessage(): void {
    this.close();
  }

  close(): void {
    for (const candidate of this.candidates.values()) candidate.close();
    this.candidates.clear();
  }
}
