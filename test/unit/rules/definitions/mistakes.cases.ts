import { chat, object, rpc } from '../../support';
import { asking, TIDE } from '../table';
import { integer, offering, string, withSchemas } from './inputs';

const flat = { type: 'function', name: 'tide', description: 'Tides.', parameters: TIDE };

export default [
  {
    title: 'a misspelt keyword',
    input: offering(object({ port: string }, { require: ['port'] })),
    findings: [
      { severity: 'warning', rule: 'definition/misspelt', underlined: '["port"]', words: ['"require"', '"required"'] },
    ],
  },
  {
    title: 'a keyword in snake_case',
    input: offering(object({ port: { ...string, max_length: 9 } })),
    findings: [
      { severity: 'warning', rule: 'definition/misspelt', underlined: '9', words: ['/properties/port', '"maxLength"'] },
    ],
  },
  {
    title: 'properties and notes that resemble keywords',
    input: offering(object({ item: { ...string, example: 'a', note: 'b' }, max_length: integer })),
  },
  {
    title: 'a schema under the key that MCP uses',
    input: [chat.request([{ type: 'function', function: { name: 'tide', description: 'Tides.', inputSchema: TIDE } }])],
    findings: [
      {
        severity: 'warning',
        rule: 'definition/misspelt',
        underlined:
          '{"type":"object","properties":{"port":{"type":"string"},"day":{"type":"integer"}},"required":["port"]}',
        words: ['tide', 'inputSchema', 'parameters'],
      },
    ],
  },
  {
    title: 'a listed schema under the key that OpenAI uses',
    input: [rpc.request('list', 'tools/list'), rpc.listing({ name: 'tide', parameters: TIDE })],
    findings: [
      {
        severity: 'error',
        rule: 'definition/refused',
        underlined:
          '{"type":"object","properties":{"port":{"type":"string"},"day":{"type":"integer"}},"required":["port"]}',
        words: ['under parameters', 'inputSchema'],
      },
    ],
  },
  {
    title: 'strict at the wrong level',
    input: [chat.request([{ ...chat.tool('tide', TIDE), strict: true }])],
    findings: [
      { severity: 'warning', rule: 'definition/misspelt', underlined: 'true', words: ['"strict"', 'Move it inside'] },
    ],
  },
  {
    title: 'options of another type',
    input: offering(object({ day: { ...integer, enum: ['1'] } })),
    findings: [
      {
        severity: 'warning',
        rule: 'definition/contradiction',
        underlined: '["1"]',
        words: ['/properties/day', '"enum"'],
      },
    ],
  },
  {
    title: 'crossed bounds',
    input: offering(object({ day: { ...integer, minimum: 5, maximum: 1 } })),
    findings: [{ severity: 'warning', rule: 'definition/contradiction', underlined: '5', words: ['"minimum": 5'] }],
  },
  {
    title: 'bounds that meet, and options of which one fits',
    input: offering(object({ day: { ...integer, minimum: 1, maximum: 1, enum: [1, null] } })),
  },
  {
    title: 'a reference to a file',
    input: offering(object({ port: { $ref: 'port.json' } })),
    findings: [
      {
        severity: 'warning',
        rule: 'definition/dangling-ref',
        underlined: '"port.json"',
        words: ['port.json', '$defs'],
      },
    ],
  },
  {
    title: 'a Responses tool sent to Chat',
    input: [chat.request([flat], undefined, { model: 'gpt-4o' })],
    findings: [
      {
        severity: 'warning',
        rule: 'definition/refused',
        underlined:
          '{"type":"function","name":"tide","description":"Tides.","parameters":{"type":"object","properties":{"port":{"type":"string"},"day":{"type":"integer"}},"required":["port"]}}',
        words: ['tide', 'no "function" object'],
      },
    ],
  },
  {
    title: 'a Chat tool sent to Responses',
    input: [{ model: 'gpt-5', input: 'Go.', tools: [chat.tool('tide', TIDE)] }],
    findings: [
      {
        severity: 'error',
        rule: 'definition/refused',
        underlined:
          '{"type":"function","function":{"name":"tide","description":"A tool.","parameters":{"type":"object","properties":{"port":{"type":"string"},"day":{"type":"integer"}},"required":["port"]}}}',
        words: ['inside "function"'],
      },
    ],
  },
  { title: 'a Responses tool sent there', input: [{ model: 'gpt-5', input: 'Go.', tools: [flat] }] },
  {
    title: 'a legacy function',
    input: [{ model: 'gpt-4o', messages: [chat.user('Go.')], functions: [{ ...flat, type: undefined }] }],
  },
  {
    title: 'a choice of no tool',
    input: offering(TIDE, { tool_choice: { type: 'function', function: { name: 'tides' } } }),
    findings: [
      {
        severity: 'warning',
        rule: 'conversation/tool-choice',
        underlined: '{"type":"function","function":{"name":"tides"}}',
        words: ['"tides"', 'nearest name is tide'],
      },
    ],
  },
  {
    title: 'a choice of the tool',
    input: offering(TIDE, { tool_choice: { type: 'function', function: { name: 'tide' } } }),
  },
  {
    title: 'drift: a renamed optional property',
    input: withSchemas(object({ maxDays: integer }), object({ max_days: integer })),
    findings: [
      {
        severity: 'warning',
        rule: 'definition/drift',
        underlined: '{"type":"object","properties":{"maxDays":{"type":"integer"}}}',
        words: ['declares /max_days', 'declares /maxDays'],
      },
    ],
  },
  {
    title: 'drift: every property lost',
    input: withSchemas(object({}), object({ day: integer })),
    findings: [
      {
        severity: 'warning',
        rule: 'definition/drift',
        underlined: '{"type":"object","properties":{}}',
        words: ['declares /day'],
      },
    ],
  },
  {
    title: 'drift: a property that the host adds',
    input: [
      rpc.listing({
        name: 'tide',
        inputSchema: object({ ...TIDE.properties, user: string }, { required: ['port', 'user'] }),
      }),
      ...asking({ port: 'a' }),
      rpc.call(1, 'tide', { port: 'a', user: 'u' }),
    ],
    findings: [{ severity: 'note', rule: 'hops/arguments-changed', underlined: '"u"', words: ['/user'] }],
  },
  {
    title: 'drift: one property not shown to the model',
    input: withSchemas(object({ port: string }), object({ port: string, day: integer })),
    findings: [
      {
        severity: 'note',
        rule: 'definition/drift',
        underlined: '{"type":"object","properties":{"port":{"type":"string"}}}',
        words: ['declares /day'],
      },
    ],
  },
];
