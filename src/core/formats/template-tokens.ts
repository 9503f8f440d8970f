import type { Range } from '../json/passage';

/** A marker of a chat template, which the server should have removed from the model's output. */
export interface TemplateToken extends Range {
  text: string;
}

const TOKEN = new RegExp(
  [
    /<\|[\w"]{1,40}\|?>|<\w{1,40}\|>/,
    /<\/?｜[^<>\n]{1,80}>/,
    /<\/?(?:\w{1,12}:)?(?:tool_calls?|tool_use|function_calls?|arg_key|arg_value|think|(?:start|end)_of_turn)>/,
    /<\/(?:\w{1,12}:)?(?:parameter|function|invoke)>|<\/s>|<eos>/,
    /<(?:\w{1,12}:)?(?:parameter|function|invoke)(?:=| name=)[^<>\n]{1,80}>/,
    /\[(?:TOOL_CALLS|ARGS|CALL_ID|\/?INST|(?:END_)?TOOL_REQUEST)\]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** The first token that starts at `from` or later. */
export function findTemplateToken(text: string, from = 0): TemplateToken | undefined {
  TOKEN.lastIndex = from;
  const match = TOKEN.exec(text);
  return match ? { text: match[0], start: match.index, end: TOKEN.lastIndex } : undefined;
}

export function withoutTemplateTokens(text: string): string {
  return text.replace(TOKEN, '');
}
