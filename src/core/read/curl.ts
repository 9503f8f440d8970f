import { slice, type Passage } from '../json/passage';
import { escapeRegExp } from '../text';
import { lineEnd, matchAt } from './cursor';
import { addHeader } from './http';
import type { Envelope } from './types';
import { replaceAll } from './rewrite';
import { readShellWord } from './shell';

export const CURL = /(?<![\w/.`-])curl(?:\.exe)?(?=\s+(?:[-'"^\\$`]|https?:|localhost|\d+\.))/;
/** Markdown often removes the `\` at the end of a line, so a line that starts with an option continues the command. */
const BETWEEN_WORDS = /(?:[ \t\u00a0]|[\\^`][ \t]*\r?\n(?:> )?|\r?\n(?=[ \t]*--?[a-zA-Z])){1,4000}/y;
const DATA_OPTION = /(?:-[a-zA-Z]{0,4}d|--data(?:-raw|-binary|-ascii)?|--json)(?:=|(?=[\s'"$]))/y;
const INLINE_BODY = /(?:\$?'|\^?")\s*\^?[{[]/y;
const PYTHON_BODY = /'\[?\{'\w/y;
/** A shell variable. `$ref` and similar names are excluded, because they are probably JSON Schema keywords. */
const VARIABLE = /(?<![\\`])\$(?!(?:ref|defs|schema|id)\b)[{(]?[A-Za-z_]\w*[})]?/g;
const EXPANDED_HERE_DOCUMENT = /(?:"\$\(cat )?<<-? ?\w/y;
const MAX_WORD_LENGTH = 8192;
const MAX_LISTED_VARIABLES = 100;
const URL = /^(?:https?:\/\/|localhost\b|\d+\.\d+\.|\$\{?\w+\}?\/)/;

interface Curl {
  envelope: Envelope;
  /** Undefined if the body comes from a file or a here-document. */
  body: Passage | undefined;
  /** Matches the variables that the shell would expand in the body. */
  variables?: RegExp;
  end: number;
}

/** Reads the arguments of a curl command, which start at `start`. */
export function readCurl(passage: Passage, start: number): Curl {
  const { text } = passage;
  const headers = new Map<string, string>();
  const curl: Curl = { envelope: { sender: 'client', headers }, body: undefined, end: start };
  for (let option = ''; ;) {
    const at = curl.end + (matchAt(BETWEEN_WORDS, text, curl.end)?.[0].length ?? 0);
    const data = matchAt(DATA_OPTION, text, at)?.[0];
    if (data) [option, curl.end] = ['--data', at + data.length];
    // LiteLLM logs the body as a Python dict with unescaped quotes. Stop here, so that it is read as a literal.
    else if (option === '--data' && matchAt(PYTHON_BODY, text, at)) return { ...curl, end: at + 1 };
    else if (option === '--data' && matchAt(INLINE_BODY, text, at)) {
      const word = readShellWord(passage, at, text.length);
      [option, curl.body, curl.end] = ['', asJson(word.passage), word.end];
      curl.variables = variablesIn(text.slice(at, word.end));
    } else {
      const limit = at + lineEnd(text.slice(at, at + MAX_WORD_LENGTH), 0);
      const word = text.startsWith('"$(', at) ? undefined : readShellWord(passage, at, limit);
      if (!word || word.end === at)
        return matchAt(EXPANDED_HERE_DOCUMENT, text, at) ? { ...curl, variables: VARIABLE } : curl;
      const value = word.passage.text;
      if (option === '-H' || option === '--header') addHeader(headers, value);
      else if (value.startsWith('-H')) addHeader(headers, value.slice(2));
      else if (URL.test(value)) curl.envelope.url ??= value;
      [option, curl.end] = [value, word.end];
    }
  }
}

/** The shell does not expand `$` inside single quotes, so there it counts only directly after a closing quote. */
function variablesIn(word: string): RegExp | undefined {
  const found = [...word.matchAll(VARIABLE)].filter(
    ({ index }) => word[0] === '"' || /'"?$/.test(word.slice(Math.max(index - 2, 0), index)),
  );
  const names = new Set(found.map(([name]) => escapeRegExp(name)));
  // A pattern with many alternatives is slow, so then every variable counts as expanded.
  if (names.size > MAX_LISTED_VARIABLES) return VARIABLE;
  return names.size > 0 ? new RegExp([...names].join('|'), 'g') : undefined;
}

/** Removes a terminal's `> ` continuation prompts, or the `\"` escapes that PowerShell needs in single quotes. */
function asJson(body: Passage): Passage {
  if (/^[^\n]*\n> /.test(body.text)) return replaceAll(body, /(?<=\n)> /g);
  const isEscaped = /^[\s[{]+\\"/.test(slice(body, 0, 80).text);
  return isEscaped ? replaceAll(body, /\\["\\]/g, (escape) => escape.charAt(1)) : body;
}
