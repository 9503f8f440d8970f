/** Escapes of letters that only other regex dialects have. Outside unicode mode they would pass for the letter. */
const FOREIGN_ESCAPE = /^\\[ACEGHIJKLMNOQRTUVXYZaeghijlmoqyz]$/;

/**
 * A schema's pattern as a regular expression, or else a clause that says why it is none.
 * Unicode mode refuses needless escapes such as `\_`, which every other dialect reads as the character itself.
 */
export function compilePattern(pattern: string): RegExp | string {
  let foreign: string | undefined;
  const source = pattern.replace(/\\./gsu, (escape) => {
    if (FOREIGN_ESCAPE.test(escape)) foreign ??= escape;
    return /^\\[a-z\d]$/i.test(escape) ? escape : `\\u{${escape.codePointAt(1)!.toString(16)}}`;
  });
  if (foreign) return `${foreign} belongs to another dialect`;
  const strict = attempt(source, 'u');
  // Only unicode mode gives `\p{L}` and `\u{1F600}` their meaning.
  return typeof strict === 'string' && !/\\[pPu]\{/.test(pattern) ? attempt(pattern, '') : strict;
}

function attempt(source: string, flags: string): RegExp | string {
  try {
    return new RegExp(source, flags);
  } catch (error) {
    return (error as Error).message.split(': ').at(-1)!.toLowerCase();
  }
}

/** Whether a pattern has one of these constructs, where a backslash or a bracket does not make it plain text. */
export function patternHas(pattern: unknown, construct: RegExp): boolean {
  const tokens =
    typeof pattern === 'string' ? pattern.match(/\\[pP]\{|\\k<|\\.|\(\?<?[=!]|\{\d+,?\d*\}|[[\]]/gs) : null;
  let isInClass = false;
  return (tokens ?? []).some((token) => {
    if (token === '[' || token === ']') isInClass = token === '[';
    return (!isInClass || /^\\p/i.test(token)) && construct.test(token);
  });
}
