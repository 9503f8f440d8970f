/** Letter escapes that only other regex dialects have. Outside Unicode mode they would match the plain letter. */
const FOREIGN_ESCAPE = /^\\[ACEGHIJKLMNOQRTUVXYZaeghijlmoqyz]$/;

/**
 * A schema's pattern as a regular expression, or a clause that says why it is invalid. Unicode mode rejects needless
 * escapes such as `\_`, so they are rewritten: every other dialect reads them as the character itself.
 */
export function compilePattern(pattern: string): RegExp | string {
  let foreign: string | undefined;
  const source = pattern.replace(/\\(.)/gsu, (escape, character: string) => {
    if (FOREIGN_ESCAPE.test(escape)) foreign ??= escape;
    return /^\\[a-z\d]$/i.test(escape) ? escape : `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
  if (foreign) return `${foreign} belongs to another dialect`;
  const strict = tryRegExp(source, 'u');
  // Only unicode mode gives `\p{L}` and `\u{1F600}` their meaning.
  return typeof strict === 'string' && !/\\[pPu]\{/.test(pattern) ? tryRegExp(pattern, '') : strict;
}

export function tryRegExp(source: string, flags: string): RegExp | string {
  try {
    return new RegExp(source, flags);
  } catch (error) {
    return (error as Error).message.replace(/^.*: /s, '').toLowerCase();
  }
}

/** Whether a pattern uses a construct. Text that is escaped or inside a character class does not count. */
export function patternHas(pattern: unknown, construct: RegExp): boolean {
  const tokens =
    typeof pattern === 'string' ? pattern.match(/\\[pP]\{|\\k<|\\.|\(\?<?[=!]|\{\d+,?\d*\}|[[\]]/gs) : null;
  let isInClass = false;
  return (tokens ?? []).some((token) => {
    if (token === '[' || token === ']') isInClass = token === '[';
    return (!isInClass || /^\\p/i.test(token)) && construct.test(token);
  });
}

/** The regular expression engine reached its own limit for backtracking. `length` is that of the text. */
export class PatternLimitError extends Error {
  constructor(
    readonly pattern: string,
    readonly length: number,
  ) {
    super('The regular expression engine stopped the match.');
  }
}

export interface Matcher {
  test(text: string): boolean;
}

/** A repeated group of one character class with a fixed count, such as the `([A-Z]{4})*` of a base64 pattern. */
const COUNTED_GROUP = /(?<!\\)\((?:\?:)?(\[(?:[^[\]\\]|\\.)+\])\{(\d)\}\)(?=[*+])/g;

/** Like `regex.test`, but throws a `PatternLimitError` where the engine cannot decide. */
export function matcherOf(pattern: string, { source, flags }: RegExp): Matcher {
  // V8 repeats a group without using its stack only if the group has no capture and no count.
  const unrolled = patternHas(pattern, /^\\[1-9k]/)
    ? source
    : source.replace(
        COUNTED_GROUP,
        (_, characters: string, times: string) => `(?:${characters.repeat(Number(times))})`,
      );
  // WebKit reports "no match" when it stops early. The added alternative always matches, so that case can be detected.
  const regex = new RegExp(`(?:${unrolled})|$()`, flags);
  return {
    test(text) {
      let match: RegExpExecArray | null = null;
      try {
        match = regex.exec(text);
      } catch {
        // V8 and Firefox throw when their backtracking stack is full.
      }
      if (!match) throw new PatternLimitError(pattern, text.length);
      return match.at(-1) === undefined;
    },
  };
}
