import { chat } from '../support';
import { asking, TIDE } from './table';

/** The model sends `written`, and the next request repeats the call with `echo`. */
function repeating(written, echo) {
  const history = [chat.user('Go.'), chat.assistant(chat.call('call_1', 'tide', echo)), chat.result('call_1', 'ok')];
  return [...asking(written), chat.request([chat.tool('tide', TIDE)], history)];
}

const written = '{"port":"Oban"}';
const rule = 'conversation/history-changed';
/** The arguments are a string in the paste, so they are escaped there. */
const escaped = (text) => JSON.stringify(text).slice(1, -1);

export default [
  { title: 'arguments that come back with other spacing', input: repeating(written, '{ "port": "Oban" }') },
  {
    title: 'no arguments that come back as an empty string',
    input: repeating('{}', ''),
    findings: [{ severity: 'error', rule: 'arguments/required', underlined: '{' }],
  },
  ...[
    { title: 'as a Python dict', echo: "{'port': 'Oban'}", severity: 'error', words: ['corrupted the history'] },
    { title: 'encoded twice', echo: JSON.stringify(written), severity: 'error', words: ['a second time'] },
    { title: 'empty', echo: '{}', severity: 'warning', words: ['lost them'] },
    { title: 'with another value', echo: '{"port":"***"}', severity: 'note', words: ['{"port":"***"}'] },
  ].map(({ title, echo, severity, words }) => ({
    title: `arguments that come back ${title}`,
    input: repeating(written, echo),
    findings: [{ severity, rule, underlined: escaped(echo), words }],
  })),
];
