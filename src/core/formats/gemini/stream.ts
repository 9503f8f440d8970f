import { entry } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isObject, type JsonObject } from '../../json/value';
import { Assembly } from '../common/assembly';
import { field, holds, listOf, numberAt, peek, word, type Shape } from '../common/fields';
import { readStop } from '../common/stops';
import type { StreamReader } from '../common/wire';
import type { Emit } from '../events';
import { PartialArguments } from './partial-arguments';
import { readCall, readPart, textRole } from './parts';

const hasFinish: Shape = (value) => peek(value, 'finishReason') !== undefined;
const hasParts: Shape = ({ content }) => isObject(content) && content.parts !== undefined;

/** One candidate, from a whole response or from the chunks of a stream: the two have the same shape. */
class Candidate {
  private chunks = 0;
  private open: PartialArguments | undefined;
  /** Text after a call is a step of its own. */
  private calls = 0;

  constructor(readonly assembly: Assembly) {}

  read(node: JsonNode, chunk: JsonNode): void {
    this.chunks++;
    for (const part of listOf(field(node, 'content', 'parts'))) this.readPart(part, chunk);
    const stop = readStop(field(node, 'finishReason'));
    if (stop) this.assembly.reply.stop = { ...stop, detail: word(node, 'finishMessage') };
  }

  close(): void {
    const { assembly } = this;
    // A lone response with no finish reason was more likely trimmed by hand than cut short.
    assembly.hasEnded = this.chunks === 1 && !this.open;
    this.open?.finish(assembly.reply.stop?.kind === 'finished');
    assembly.close();
  }

  private readPart(part: JsonNode, chunk: JsonNode): void {
    const call = field(part, 'functionCall');
    if (!call && word(part, 'text')) {
      const role = textRole(part, 'assistant');
      return this.assembly.say(role + this.calls, role, part.get('text'), chunk);
    }
    if (!call) return void this.assembly.open(part, readPart(part));
    const willContinue = field(call, 'willContinue')?.value === true;
    const pieces = listOf(field(call, 'partialArgs'));
    if (word(call, 'name') !== undefined || (!this.open && (pieces.length > 0 || call.hasGap()))) {
      this.open?.finish(true);
      const step = readCall(call);
      this.assembly.open(part, [step]);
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
    if (!isCandidate && !holds(value.candidates, (candidate) => hasParts(candidate) || hasFinish(candidate)))
      return false;
    const id = word(chunk, 'responseId');
    if (id !== this.id) this.close();
    this.id = id;
    let isWhole = true;
    for (const node of isCandidate ? [chunk] : listOf(chunk.get('candidates'))) {
      const index = numberAt(node, 'index') ?? (isCandidate ? 0 : Number(node.key) || 0);
      const known = this.candidates.get(index);
      if (known?.assembly.isOver) {
        known.close();
        this.candidates.delete(index);
      }
      isWhole &&= !this.candidates.has(index) && holds(node.value, hasFinish);
      const details = { id, model: word(chunk, 'modelVersion'), choice: index || undefined };
      entry(this.candidates, index, () => new Candidate(new Assembly('gemini', chunk, this.emit, details))).read(
        node,
        chunk,
      );
    }
    return isWhole ? 'response' : true;
  }

  interrupt(): void {
    this.close();
  }

  close(): void {
    for (const candidate of this.candidates.values()) candidate.close();
    this.candidates.clear();
  }
}
