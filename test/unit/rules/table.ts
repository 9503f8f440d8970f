import { expect } from 'vitest';
import { analysisOf, chat, object, paste, rpc, textAt } from '../support';

export const TIDE = object({ port: { type: 'string' }, day: { type: 'integer' } }, { required: ['port'] });

/** A request that offers `tide`, and a response that calls it. */
export const asking = (sent, { finish, schema = TIDE, name = 'tide', ...rest } = {}) => [
  chat.request([chat.tool('tide', schema)], undefined, rest),
  chat.response(chat.assistant(chat.call('call_1', name, sent)), finish),
];

/**
 * Cases for the rules are the default export of files named `*.cases.ts`. `catalog.test.ts` runs them all, and fails
 * for a rule that no case raises. A case has:
 * - `title`, and `input`: the parts of one paste.
 * - `findings`: all that it raises, in order. A case without any is similar input that must raise nothing.
 * A finding has `severity`, `rule`, `underlined` (the exact source text, or a value to compare as JSON text), and
 * optionally `words` that its message must contain.
 */
export async function expectFindings({ input, findings: expected = [] }) {
  const { findings } = await analysisOf(...input);
  const text = paste(...input);
  const actual = findings.map(({ severity, rule, message, place }, index) => {
    const words = expected[index]?.words ?? [];
    const hasWords = expected[index] && words.every((word) => message.includes(word));
    return { severity, rule, underlined: place && textAt(text, place), words: hasWords ? words : [message] };
  });
  expect(actual).toEqual(
    expected.map(({ underlined, ...rest }) => ({ words: [], ...rest, underlined: paste(underlined) })),
  );
}

export const text = (words, rest = {}) => ({ content: [{ type: 'text', text: words }], ...rest });

/** The handshake of a revision before the stateless one. */
export const opening = (protocolVersion) => [
  rpc.request(0, 'initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 'host', version: '1' } }),
  rpc.result(0, { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'tides', version: '1' } }),
];

/** A server that lists `tide`, and one call of it. */
export const serving = (sent, result, tool = {}) => [
  rpc.listing({ name: 'tide', inputSchema: TIDE, ...tool }),
  rpc.call(1, 'tide', sent),
  ...(result ? [rpc.result(1, result)] : []),
];
