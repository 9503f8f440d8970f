import { object, rpc } from '../support';
import { opening, serving, text, TIDE } from './table';

const BREST = { port: 'Brest' };
const outputSchema = object({ high: { type: 'integer' } }, { required: ['high'] });
const typed = (result) => serving(BREST, result, { outputSchema });
const untyped = (result) => serving(BREST, result);
const HIGH = '{"high":14}';

const structuredContent = [
  {
    title: 'invalid, with no request',
    input: [
      rpc.listing({ name: 'tide', inputSchema: TIDE, outputSchema }),
      text('Noon.', { structuredContent: { high: true } }),
    ],
    findings: [{ severity: 'warning', rule: 'output/type', underlined: 'true', words: ['only tool'] }],
  },
  {
    title: 'a string supersedes the missing text block',
    input: typed({ content: [], structuredContent: HIGH }),
    findings: [{ severity: 'error', rule: 'results/structured-string', underlined: JSON.stringify(HIGH) }],
  },
  { title: 'valid', input: typed(text(HIGH, { structuredContent: { high: 14 } })) },
  { title: 'with prose beside it', input: typed(text('High at two.', { structuredContent: { high: 14 } })) },
  {
    title: 'only in the text',
    input: typed(text(HIGH)),
    findings: [
      {
        severity: 'error',
        rule: 'results/structured-missing',
        underlined: text(HIGH),
        words: ['tide', 'outputSchema', 'only in the text block'],
      },
    ],
  },
  {
    title: 'in snake_case',
    input: typed(text(HIGH, { structured_content: { high: 14 } })),
    findings: [
      {
        severity: 'error',
        rule: 'results/structured-missing',
        underlined: text(HIGH, { structured_content: { high: 14 } }),
        words: ['rename'],
      },
    ],
  },
  {
    title: 'in place of the result',
    input: typed({ high: 14 }),
    findings: [
      { severity: 'error', rule: 'results/structured-missing', underlined: { high: 14 }, words: ['in place of'] },
    ],
  },
  {
    title: 'inside the text, with its envelope',
    input: typed(text('{"structuredContent":{}}')),
    findings: [
      {
        severity: 'error',
        rule: 'results/structured-missing',
        underlined: text('{"structuredContent":{}}'),
        words: ['complete result'],
      },
    ],
  },
  {
    title: 'on an error that is not flagged',
    input: typed(text('Error: closed')),
    findings: [
      {
        severity: 'error',
        rule: 'results/structured-missing',
        underlined: text('Error: closed'),
        words: ['lacks isError'],
      },
    ],
  },
  {
    title: 'nowhere',
    input: typed(text('noon')),
    findings: [
      { severity: 'error', rule: 'results/structured-missing', underlined: text('noon'), words: ['set isError'] },
    ],
  },
  {
    title: 'misspelt',
    input: typed(text(HIGH, { structuredOutput: {} })),
    findings: [
      {
        severity: 'error',
        rule: 'results/structured-missing',
        underlined: text(HIGH, { structuredOutput: {} }),
        words: ['structuredOutput'],
      },
    ],
  },
  {
    title: 'newer than the connection',
    input: [...opening('2025-03-26'), ...typed(text(HIGH))],
    findings: [{ severity: 'warning', rule: 'results/structured-missing', underlined: text(HIGH) }],
  },
  {
    title: 'a string',
    input: typed(text(HIGH, { structuredContent: HIGH })),
    findings: [
      {
        severity: 'error',
        rule: 'results/structured-string',
        underlined: '"{\\"high\\":14}"',
        words: ['Parsed, it fits'],
      },
    ],
  },
  {
    title: 'a string, with no schema',
    input: untyped(text(HIGH, { structuredContent: HIGH })),
    findings: [{ severity: 'warning', rule: 'results/structured-string', underlined: '"{\\"high\\":14}"' }],
  },
  {
    title: 'a string that the schema asks for',
    input: serving(BREST, text(HIGH, { structuredContent: HIGH }), { outputSchema: { type: 'string' } }),
  },
  { title: 'an array, in no known revision', input: untyped(text('[1]', { structuredContent: [1] })) },
  {
    title: 'an array, before they were allowed',
    input: [...opening('2025-11-25'), ...untyped(text('[1]', { structuredContent: [1] }))],
    findings: [{ severity: 'error', rule: 'results/structured-not-object', underlined: [1], words: ['2025-11-25'] }],
  },
  {
    title: 'no text block',
    input: typed({ content: [], structuredContent: { high: 14 } }),
    findings: [{ severity: 'note', rule: 'results/text-mirror', underlined: [], words: ['no text block'] }],
  },
  {
    title: 'a stale text block',
    input: typed(text('{"high": 9}', { structuredContent: { high: 14 } })),
    findings: [{ severity: 'note', rule: 'results/text-mirror', underlined: '14', words: ['/high is 14', '9'] }],
  },
  {
    title: 'with no request',
    input: [rpc.listing({ name: 'tide', inputSchema: TIDE, outputSchema }), text(HIGH)],
    findings: [
      { severity: 'warning', rule: 'results/structured-missing', underlined: text(HIGH), words: ['only tool'] },
    ],
  },
];

const block = (one) => untyped({ content: [one] });

const contentBlocks = [
  {
    title: 'every type of block',
    input: untyped({
      content: [
        { type: 'image', data: 'AA==', mimeType: 'image/png' },
        { type: 'resource', resource: { uri: 'a:b', blob: '' } },
        { type: 'resource_link', uri: 'a:b', name: 'b' },
      ],
    }),
  },
  {
    title: 'absent',
    input: untyped({ structuredContent: {} }),
    findings: [
      { severity: 'warning', rule: 'results/content', underlined: { structuredContent: {} }, words: ['no content'] },
    ],
  },
  {
    title: 'a string',
    input: untyped({ content: 'noon' }),
    findings: [{ severity: 'error', rule: 'results/content', underlined: '"noon"', words: ['array of blocks'] }],
  },
  {
    title: 'an object as text',
    input: block({ type: 'text', text: {} }),
    findings: [
      {
        severity: 'error',
        rule: 'results/content',
        underlined: {},
        words: ['content[0]', 'must be a string'],
      },
    ],
  },
  {
    title: 'no mimeType',
    input: block({ type: 'image', data: 'AA==' }),
    findings: [
      {
        severity: 'error',
        rule: 'results/content',
        underlined: { type: 'image', data: 'AA==' },
        words: ['lacks mimeType'],
      },
    ],
  },
  {
    title: 'a data URL',
    input: block({ type: 'image', data: 'data:image/png;base64,AA==', mimeType: 'image/png' }),
    findings: [
      {
        severity: 'error',
        rule: 'results/content',
        underlined: '"data:image/png;base64,AA=="',
        words: ['base64'],
      },
    ],
  },
  {
    title: 'an unknown type',
    input: block({ type: 'json' }),
    findings: [{ severity: 'warning', rule: 'results/content', underlined: { type: 'json' }, words: ['"json"'] }],
  },
  {
    title: 'a type from a later revision',
    input: [...opening('2024-11-05'), ...block({ type: 'audio', data: '', mimeType: 'a/b' })],
    findings: [
      {
        severity: 'warning',
        rule: 'results/content',
        underlined: { type: 'audio', data: '', mimeType: 'a/b' },
        words: ['2024-11-05'],
      },
    ],
  },
];

const failing = (words) => typed(text(words, { isError: true }));

const errors = [
  {
    title: 'an error that another finding explains is a note',
    input: [...serving({}), rpc.error(1, -32602, 'Invalid params')],
    findings: [
      { severity: 'error', rule: 'arguments/required', underlined: '"arguments"' },
      { severity: 'note', rule: 'results/protocol-error', underlined: { code: -32602, message: 'Invalid params' } },
    ],
  },
  {
    title: "the tool's own",
    input: failing('No such port.'),
    findings: [
      {
        severity: 'note',
        rule: 'results/tool-error',
        underlined: text('No such port.', { isError: true }),
        words: ['isError', 'No such port.'],
      },
    ],
  },
  {
    title: 'bad output that the server caught',
    input: failing('Output validation error: high: Required'),
    findings: [
      {
        severity: 'error',
        rule: 'output/required',
        underlined: text('Output validation error: high: Required', { isError: true }),
        words: ['own output'],
      },
    ],
  },
  {
    title: 'a rule that no schema declares',
    input: failing('Input validation error: port'),
    findings: [
      {
        severity: 'warning',
        rule: 'results/tool-error',
        underlined: text('Input validation error: port', { isError: true }),
        words: ['does not declare'],
      },
    ],
  },
  {
    title: 'of the protocol',
    input: [...untyped(), rpc.error(1, -32603, 'boom')],
    findings: [
      {
        severity: 'warning',
        rule: 'results/protocol-error',
        underlined: { code: -32603, message: 'boom' },
        words: ['-32603 (internal error)', 'boom'],
      },
    ],
  },
  {
    title: 'not flagged',
    input: untyped(text('Error: connection refused')),
    findings: [
      {
        severity: 'note',
        rule: 'results/unflagged-error',
        underlined: text('Error: connection refused'),
        words: ['connection refused'],
      },
    ],
  },
  {
    title: 'flagged by a string',
    input: untyped(text('no', { isError: 'true' })),
    findings: [{ severity: 'error', rule: 'results/unflagged-error', underlined: '"true"', words: ['"true"'] }],
  },
  {
    title: 'skipped',
    input: [...untyped(), rpc.call(2, 'tide', BREST), rpc.result(2, text('noon'))],
    findings: [
      { severity: 'note', rule: 'results/no-response', underlined: rpc.call(1, 'tide', BREST), words: ['id 1'] },
    ],
  },
  { title: 'a field named error that is unset', input: untyped(text('{"error": null, "high": 14}')) },
];

export default [...structuredContent, ...contentBlocks, ...errors];
