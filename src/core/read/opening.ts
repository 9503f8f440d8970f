import { matchAt } from './cursor';
import type { DocumentForm } from './paste-parser';

const OBJECT = String.raw`\{\s*(?:["'“‘}]|:?[\w$]{1,80} ?(?::|=>|,)|/[/*]|\.\.\.|…|&quot;|$)`;
const ARRAY = String.raw`\[\s*(?:[{("'[]|[A-Za-z][\w.]{0,80}(?:\[[\w.]{1,80}\])?\(|/[/*]|\.\.\.|$)`;
const CALL = String.raw`(?<![\w.])[A-Za-z_][\w.]{0,120}(?:\[[\w.,~|[\] ]{1,200}\])?\(\s*(?:\w{1,80}=(?!=)|$)`;
/** A string that contains a stream or a formatted document, or a body as Python bytes. */
const STRING = String.raw`(?:\bb)?["'](?:data|event): |\bb["'][{[]|["'][{[]\\[nr]`;
const QUOTED_PAIR = String.raw`(?<![\w"'\\])(?:"[\w$.-]{1,80}"|'[\w$.-]{1,80}') ?: ?(?:["'{[\d]|null|None|$)`;
const KEYWORD_PAIR = String.raw`(?<![\w.?&-])[a-z_]\w{0,80}=(?:["'{[<]|None\b|True\b|False\b|[A-Z]\w{0,80}[([])`;
const NUMBERED_PAIR = String.raw`(?<![\w.?&-])(?:id|index)=\d{1,20} \w{1,80}=`;
const BARE_PAIR = String.raw`(?<=^\s{0,80})(?:id|type|name|role|arguments): ['"]`;
const ESCAPED = String.raw`\[?\{(?:\\{1,8}[nrt]| ){0,40}\\{1,16}"`;

const OPENING = new RegExp(
  `(${ESCAPED})|(${QUOTED_PAIR}|${KEYWORD_PAIR}|${NUMBERED_PAIR}|${BARE_PAIR})|${OBJECT}|${ARRAY}|${CALL}|${STRING}`,
  'g',
);
/** Every opening contains one of these. Many lines of a log have none, and this search is many times faster. */
const PUNCTUATION = /[{[("']|=(?:[<NTF]|\d{1,20} \w{1,80}=)/g;

export interface Opening {
  index: number;
  form: DocumentForm;
}

/** The first position in a line, at or after `from`, where a document may start. */
export function findOpening(line: string, from: number): Opening | undefined {
  const match = matchAt(PUNCTUATION, line, from) && matchAt(OPENING, line, from);
  if (match?.[1]) return { index: match.index, form: 'escaped' };
  return match ? { index: match.index, form: match[2] ? 'pairs' : 'value' } : undefined;
}
