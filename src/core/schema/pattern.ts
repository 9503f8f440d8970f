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

function tryRegExp(source: string, flags: string): RegExp | string {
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
