import type { Range } from '../json/passage';
import type { Key } from '../json/value';

/** An object or array around the caret. */
export interface Level {
  /** The member that the caret is in. Undefined while its key is being written. */
  key: Key | undefined;
  /** An object's other members, with each scalar as it is written. */
  siblings: Map<string, string | undefined>;
}

/** The position of a caret in JSON that may be unfinished. */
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

/** Undefined where neither a key nor a value is allowed, such as directly after a value. */
export function caretAt(text: string, offset: number): Caret | undefined {
  const open: (Level & { expects: Caret['role'] | undefined })[] = [];
  const tokens = /[{}[\],:]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[^\s{}[\],:"]+/g;
  let caret: Caret | undefined;
  let isFound = false;
  const setCaret = (range: Range): void => {
    const inner = open.at(-1);
    const role = inner ? inner.expects : 'value';
    const levels = open.map(({ key, siblings }) => ({ key, siblings }));
    caret = role && { levels, role, range, word: unquoted(text.slice(range.start, range.end)) };
    isFound = true;
  };
  for (let match; (match = tokens.exec(text));) {
    const { 0: token, index: start } = match;
    const isPunctuation = '{}[],:'.includes(token);
    const inner = open.at(-1);
    if (!isFound && !isPunctuation && start <= offset && offset <= tokens.lastIndex) {
      // A string that is not closed yet would include the text after it, so it ends at the caret.
      const isClosed =
        token.length > 1 &&
        token.endsWith('"') &&
        /^\s*(?:[,:}\]]|$)/.test(text.slice(tokens.lastIndex, tokens.lastIndex + 80));
      if (token.startsWith('"') && !isClosed && offset > start) tokens.lastIndex = offset;
      setCaret({ start, end: tokens.lastIndex });
      if (inner) inner.expects = inner.expects === 'key' ? 'key' : undefined;
      continue;
    }
    if (!isFound && start >= offset) setCaret({ start: offset, end: offset });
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
  if (!isFound) setCaret({ start: offset, end: offset });
  return caret;
}
