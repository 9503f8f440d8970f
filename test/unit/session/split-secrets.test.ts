import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chat, paste, reportOf } from '../support';
import { KEYS } from './secrets';
import { masked } from './sessions';
import { ARGUMENT_STREAMS, cutAt, FORMS, TEXT_STREAMS } from './streams';

const REQUEST = chat.request([]);
/** Its letters occur nowhere else in the input, so any unmasked part is detected. */
const PASSWORD = 'ZQ"X~ZQ\\JX~ZQ7';
const KEY = KEYS.groq.slice(0, 4) + 'ZQX'.repeat(14);
const unpacked = (text) => text.replace(/(?<="text":")[\w+/=]{40,}/, atob);

const splits = (text) => fc.subarray([...Array(text.length).keys()]).map((points) => cutAt(text, points));
const forAnySplit = (text, check) => fc.assert(fc.asyncProperty(splits(text), check), { seed: 5, numRuns: 12 });

describe.each(Object.entries(FORMS))('pasted as %s', (_, form) => {
  test.each(Object.entries(ARGUMENT_STREAMS))('arguments split by %s', (_, stream) =>
    forAnySplit(JSON.stringify({ user: 'ann', password: PASSWORD, note: `use ${KEY} now` }), async (pieces) => {
      const text = masked(form(REQUEST, stream(pieces)));
      expect(unpacked(text)).not.toMatch(/[ZQX~]/);
      expect((await reportOf(text)).calls[0].arguments).toEqual({
        user: 'ann',
        password: expect.stringMatching(/^MASKED_\d$/),
        note: expect.stringMatching(/^use MASKED_\d now$/),
      });
    }),
  );

  test.each(Object.entries(TEXT_STREAMS))('text split by %s', (_, stream) =>
    forAnySplit(`Use ${KEY} now.`, async (pieces) => {
      expect(unpacked(masked(form(REQUEST, stream(pieces))))).not.toMatch(/[ZQX]/);
    }),
  );
});

test('fragments are masked though a later event replaces them', () => {
  const events = ARGUMENT_STREAMS['OpenAI Responses'](['{"pass', 'word":"ZQ', 'X7"}']);
  events.at(-1).response.output[0].arguments = '{}';
  expect(masked(paste(...events))).not.toMatch(/[ZQX]/);
});

test.each([
  { name: 'a CSV cell', write: (json) => `id,body\n1,"${json.replaceAll('"', '""')}"` },
  { name: 'HTML', write: (json) => `<pre>${json.replaceAll('"', '&quot;')}</pre>` },
  { name: 'coloured terminal output', write: (json) => json.replaceAll('":"', '":\x1b[32m"') },
])('a secret is found in $name', ({ write }) => {
  const request = (password) => write(JSON.stringify(chat.request([], undefined, { password })));
  expect(masked(request('hunter2'))).toBe(request('MASKED_1'));
});

test('the fields that a format names as credentials are masked under any name', () => {
  const request = (value) =>
    paste({ model: 'm', input: 'Go.', tools: [{ type: 'mcp', server_label: 's', headers: { 'X-Tenant': value } }] });
  expect(masked(request('opensesame'))).toBe(request('MASKED_1'));
});
