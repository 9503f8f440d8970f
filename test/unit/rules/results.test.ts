import { describe, expect, test } from 'vitest';
import { analysisOf, object, rpc } from '../support';
import { opening, serving, table, text, TIDE } from './table';

const BREST = { port: 'Brest' };
const outputSchema = object({ high: { type: 'integer' } }, { required: ['high'] });
const typed = (result) => serving(BREST, result, { outputSchema });
const untyped = (result) => serving(BREST, result);
const HIGH = '{"high":14}';

describe('structuredContent', () => {
  table([
    ['sound', typed(text(HIGH, { structuredContent: { high: 14 } }))],
    ['with prose beside it', typed(text('High at two.', { structuredContent: { high: 14 } }))],
    [
      'only in the text',
      typed(text(HIGH)),
      ['error', 'results/structured-missing', 'tide', 'outputSchema', 'only in the text block'],
    ],
    [
      'in snake_case on the wire',
      typed(text(HIGH, { structured_content: { high: 14 } })),
      ['error', 'results/structured-missing', 'rename'],
    ],
    ['in place of the result', typed({ high: 14 }), ['error', 'results/structured-missing', 'in place of']],
    [
      'inside the text, with its envelope',
      typed(text('{"structuredContent":{}}')),
      ['error', 'results/structured-missing', 'whole result'],
    ],
    [
      'on an error that is not flagged',
      typed(text('Error: closed')),
      ['error', 'results/structured-missing', 'lacks isError'],
    ],
    ['nowhere', typed(text('noon')), ['error', 'results/structured-missing', 'set isError']],
    [
      'misspelt',
      typed(text(HIGH, { structuredOutput: {} })),
      ['error', 'results/structured-missing', 'structuredOutput'],
    ],
    [
      'newer than the connection',
      [...opening('2025-03-26'), ...typed(text(HIGH))],
      ['warning', 'results/structured-missing'],
    ],
    [
      'a string',
      typed(text(HIGH, { structuredContent: HIGH })),
      ['error', 'results/structured-string', 'Parsed, it fits'],
    ],
    [
      'a string, with no schema',
      untyped(text(HIGH, { structuredContent: HIGH })),
      ['warning', 'results/structured-string'],
    ],
    [
      'a string that the schema asks for',
      serving(BREST, text(HIGH, { structuredContent: HIGH }), { outputSchema: { type: 'string' } }),
    ],
    ['an array, in no known revision', untyped(text('[1]', { structuredContent: [1] }))],
    [
      'an array, before they were allowed',
      [...opening('2025-11-25'), ...untyped(text('[1]', { structuredContent: [1] }))],
      ['error', 'results/structured-not-object', '2025-11-25'],
    ],
    [
      'no text block',
      typed({ content: [], structuredContent: { high: 14 } }),
      ['note', 'results/text-mirror', 'no text block'],
    ],
    [
      'a stale text block',
      typed(text('{"high": 9}', { structuredContent: { high: 14 } })),
      ['note', 'results/text-mirror', '/high is 14', '9'],
    ],
    [
      'with no request',
      [rpc.listing({ name: 'tide', inputSchema: TIDE, outputSchema }), text(HIGH)],
      ['warning', 'results/structured-missing', 'only tool'],
    ],
  ]);

  test.each([
    [text(HIGH), text(HIGH, { structuredContent: { high: 14 } })],
    [text('{"high":"x"}'), undefined],
    [text(HIGH, { structuredContent: HIGH }), { high: 14 }],
    [text(HIGH, { structuredContent: '{}' }), undefined],
  ])('a fix for %j is offered only if it fits', async (result, after) => {
    const fix = await (await analysisOf(...typed(result))).findings[0].fix();
    expect(fix && JSON.parse(fix.after)).toEqual(after);
  });
});

describe('content', () => {
  const block = (one) => untyped({ content: [one] });
  table([
    [
      'every type of block',
      untyped({
        content: [
          { type: 'image', data: 'AA==', mimeType: 'image/png' },
          { type: 'resource', resource: { uri: 'a:b', blob: '' } },
          { type: 'resource_link', uri: 'a:b', name: 'b' },
        ],
      }),
    ],
    ['absent', untyped({ structuredContent: {} }), ['warning', 'results/content', 'no content']],
    ['a string', untyped({ content: 'noon' }), ['error', 'results/content', 'array of blocks']],
    [
      'an object as text',
      block({ type: 'text', text: {} }),
      ['error', 'results/content', 'content[0]', 'must be a string'],
    ],
    ['no mimeType', block({ type: 'image', data: 'AA==' }), ['error', 'results/content', 'lacks mimeType']],
    [
      'a data URL',
      block({ type: 'image', data: 'data:image/png;base64,AA==', mimeType: 'image/png' }),
      ['error', 'results/content', 'base64'],
    ],
    ['an unknown type', block({ type: 'json' }), ['warning', 'results/content', '"json"']],
    [
      'a type from a later revision',
      [...opening('2024-11-05'), ...block({ type: 'audio', data: '', mimeType: 'a/b' })],
      ['warning', 'results/content', '2024-11-05'],
    ],
  ]);
});

describe('errors', () => {
  const failing = (words) => typed(text(words, { isError: true }));
  table([
    ["the tool's own", failing('No such port.'), ['note', 'results/tool-error', 'isError', 'No such port.']],
    [
      'bad output that the server caught',
      failing('Output validation error: high: Required'),
      ['warning', 'results/tool-error', 'own output'],
    ],
    [
      'a rule that no schema declares',
      failing('Input validation error: port'),
      ['warning', 'results/tool-error', 'does not declare'],
    ],
    [
      'of the protocol',
      [...untyped(), rpc.error(1, -32603, 'boom')],
      ['warning', 'results/protocol-error', '-32603 (internal error)', 'boom'],
    ],
    [
      'not flagged',
      untyped(text('Error: connection refused')),
      ['note', 'results/unflagged-error', 'connection refused'],
    ],
    ['flagged by a string', untyped(text('no', { isError: 'true' })), ['error', 'results/unflagged-error', '"true"']],
    [
      'passed over',
      [...untyped(), rpc.call(2, 'tide', BREST), rpc.result(2, text('noon'))],
      ['note', 'results/no-response', 'id 1'],
    ],
    ['a field named error that is unset', untyped(text('{"error": null, "high": 14}'))],
  ]);

  test('an error that another finding explains is a note', async () => {
    const { findings } = await analysisOf(...serving({}), rpc.error(1, -32602, 'Invalid params'));
    expect(findings.map(({ severity }) => severity)).toEqual(['error', 'note']);
  });
});
