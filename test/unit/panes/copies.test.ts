import { expect, test } from 'vitest';
import { createPaneChecker } from '../../../src/core/panes/check';
import { copyCall } from '../../../src/core/panes/copies';
import { analysisOf, analyzer, chat, object, rpc } from '../support';

async function statesOf(pane, copy) {
  const { verdicts } = await createPaneChecker(pane, analyzer.validator)({}, ...Object.values(copy));
  return verdicts.map(({ state }) => state);
}

async function firstCall(...parts) {
  const [[call, checks]] = (await analysisOf(...parts)).checks;
  return { copies: copyCall(call), checks };
}

test('changed arguments are copied once for each hop, with the schema of that hop', async () => {
  const schema = object({ n: { type: 'integer' } });
  const { copies, checks } = await firstCall(
    rpc.listing({ name: 'f', inputSchema: schema }),
    chat.request([chat.tool('f', schema)]),
    chat.response(chat.assistant(chat.call('a', 'f', { n: 5 }))),
    rpc.call(1, 'f', { n: '5' }),
  );
  expect([checks.parameters.state, checks.inputSchema.state]).toEqual(['passed', 'failed']);
  expect(await statesOf('arguments', copies.arguments)).toEqual(['passed', 'unchecked']);
  expect(await statesOf('arguments', copies.received)).toEqual(['unchecked', 'failed']);
});

const nullable = object({ n: { type: 'integer', nullable: true } });
const ordered = { ...nullable, propertyOrdering: ['n'] };

test.each([
  { input: 'parameters', output: 'response', schema: nullable, state: 'passed' },
  { input: 'parametersJsonSchema', output: 'responseJsonSchema', schema: ordered, state: 'failed' },
])("Gemini's $input keeps its dialect", async ({ input, output, schema, state }) => {
  const { copies, checks } = await firstCall({
    tools: [{ functionDeclarations: [{ name: 'f', [input]: schema, [output]: schema }] }],
    contents: [
      { role: 'model', parts: [{ functionCall: { name: 'f', args: { n: null } } }] },
      { role: 'user', parts: [{ functionResponse: { name: 'f', response: { n: null } } }] },
    ],
  });
  expect([checks.parameters.state, checks.outputSchema.state]).toEqual([state, state]);
  expect(await statesOf('arguments', copies.arguments)).toEqual([state, 'unchecked']);
  expect(await statesOf('result', copies.result)).toEqual([state]);
});
