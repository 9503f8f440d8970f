/** One word for a POSIX shell. Nothing is expanded inside single quotes, so only the quote itself needs an escape. */
export function shellWord(text: string): string {
  return /^[\w@/.-][\w@/.:,=-]*$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** The shell stops with an error if the variable is not set. */
export const requiredVariable = (name: string): string => `\${${name}:?}`;

/** One command on several lines. */
export const continuedLines = (lines: readonly string[]): string => lines.join(' \\\n  ');
