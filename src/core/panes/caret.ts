import type { Range } from '../json/passage';
import type { Key } from '../json/value';

/** An object or array around the caret. */
export interface Level {
  /** The member that the caret is in. Undefined while its key is being written. */
  key: Key | undefined;
  /** An object's other members, with each scalar as it is written. */
  siblings: Map<string, string | undefined>;
}

/** Where a caret stands in a text that may be half written. */
export interface Caret {
  /** Outermost first. */
  levels: Level[];
  role: 'key' | 'value';
  /** The string or word under the caret, or an empty range. */
  range: Range;
  /** That text without its quotes. */
  word: string;
}

function unquoted(token: string): string {
  try {
    return token.startsWith('"') ? (JSON.parse(token) as string) : token;
  } catch {
    return token.slice(1);
  }
}

/** Undefined where neither a key nor a value can stand, as right after a value. */
export function caretAt(text: string, offset: number): Caret | undefined {
  const open: (Level & { expects: Caret['role'] | undefined })[] = [];
  const tokens = /[{}[\],:]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[^\s{}[\],:"]+/g;
  let caret: Caret | undefined;
  const settle = (range: Range): boolean => {
    const role = open.length === 0 ? 'value' : open.at(-1)!.expects;
    const levels = open.map(({ key, siblings }) => ({ key, siblings }));
    caret = role && { levels, role, range, word: unquoted(text.slice(range.start, range.end)) };
    return true;
  };
  let isSettled = false;
  for (let match; (match = tokens.exec(text));) {
    const { 0: token, index: start } = match;
    const isPunctuation = '{}[],:'.includes(token);
    const inner = open.at(-1);
    if (!isSettled && !isPunctuation && start <= offset && offset <= tokens.lastIndex) {
      // A quote that was just opened runs on over whatever follows it, so it is taken to end at the caret.
      const isClosed =
        token.length > 1 &&
        token.endsWith('"') &&
        /^\s*(?:[,:}\]]|$)/.test(text.slice(tokens.lastIndex, tokens.lastIndex + 80));
      if (token.startsWith('"') && !isClosed && offset > start) tokens.lastIndex = offset;
      isSettled = settle({ start, end: tokens.lastIndex });
      if (inner) inner.expects = inner.expects === 'key' ? 'key' : undefined;
      continue;
    }
    if (!isSettled && start >= offset) isSettled = settle({ start: offset, end: offset });
    if (token === '{' || token === '[') {
      if (inner) inner.expects = undefined;
      open.push({ key: token === '[' ? 0 : undefined, siblings: new Map(), expects: token === '[' ? 'value' : 'key' });
    } else if (token === '}' || token === ']') open.pop();
    else if (!inner) continue;
    else if (token === ':') inner.expects = 'value';
    else if (token === ',') {
      inner.key = typeof inner.key === 'number' ? inner.key + 1 : undefined;
      inner.expects = inner.key === undefined ? 'key' : 'value';
    } else {
      if (inner.expects === 'key') inner.key = unquoted(token);
      if (typeof inner.key === 'string') inner.siblings.set(inner.key, inner.expects === 'key' ? undefined : token);
      inner.expects = undefined;
    }
  }
  if (!isSettled) settle({ start: offset, end: offset });
  return caret;
}
