import type { JsonNode } from '../json/node';
import { slice, type Passage, type Range } from '../json/passage';
import { InputError } from '../limits';
import { ParseAttempt } from '../read/attempt';
import { matchAt } from '../read/cursor';

/** A JSON, Python or JavaScript value inside a message. */
export interface Literal extends Range {
  node: JsonNode;
}

/** These bound the search for the start of a value. */
const MAX_LITERAL_LENGTH = 20_000;
const MAX_START_CANDIDATES = 30;
const MAX_FAILED_OBJECTS = 50;
const OPENERS: Record<string, string> = { "'": "'", '"': '"', ']': '[', '}': '{' };
const SCALAR = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|True|False|None|true|false|null/;
const SCALAR_AT_END = new RegExp(`(?<![\\w.])(?:${SCALAR.source})$`);

/** The value that starts at `start`. Parts of it may be omitted, which `node.hasGap()` shows. */
export function literalAt(text: Passage, start: number, end = text.text.length): Literal | undefined {
  try {
    const attempt = new ParseAttempt(slice(text, start, end), 'value');
    const value = attempt.state === 'complete' ? attempt.value() : undefined;
    return value && { node: value.node, start, end: start + value.end };
  } catch (error) {
    // A value that is nested too deeply is only a part of a message, so the input is not rejected for it.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The value that is exactly this range, with nothing omitted. */
export function literalIn(text: Passage, start: number, end: number): JsonNode | undefined {
  const literal = literalAt(text, start, end);
  return literal?.end === end && !literal.node.hasGap() ? literal.node : undefined;
}

/** The complete value that ends at `end`. */
export function literalBefore(text: Passage, end: number): Literal | undefined {
  const from = Math.max(0, end - MAX_LITERAL_LENGTH);
  const before = text.text.slice(from, end);
  const opener = OPENERS[before.slice(-1)];
  let at = before.length - 1;
  for (let tries = opener ? MAX_START_CANDIDATES : 1; tries > 0; tries--) {
    if (opener) at = at > 0 ? before.lastIndexOf(opener, at - 1) : -1;
    else at = before.length - (SCALAR_AT_END.exec(before.slice(-40))?.[0].length ?? Infinity);
    if (at < 0) break;
    const node = before[at - 1] === '\\' ? undefined : literalIn(text, from + at, end);
    if (node) return { node, start: from + at, end };
  }
  return undefined;
}

/** The objects whose first key is one of `keys`, except those inside another. Validators list their issues so. */
export function objectFinder(keys: string): (text: Passage) => Generator<Literal> {
  const opening = new RegExp(`\\{ ?["']?(?:${keys.replaceAll(' ', '|')})["']?:`, 'g');
  return function* (text) {
    for (let at = 0, failures = 0, match; failures < MAX_FAILED_OBJECTS && (match = matchAt(opening, text.text, at));) {
      const literal = literalAt(text, match.index, match.index + MAX_LITERAL_LENGTH);
      at = literal?.end ?? match.index + 1;
      if (literal) yield literal;
      else failures++;
    }
  };
}

/** The node, unless a part of it is omitted. */
export function complete(node: JsonNode | undefined): JsonNode | undefined {
  return node?.hasGap() ? undefined : node;
}
