import { expect, test } from 'vitest';
import { runOf } from './support';

const errorOf = (message) => runOf({ error: { type: 'invalid_request_error', message } }).exchanges[0].error;

test.each([
  {
    message: 'messages.2: `tool_use` ids were found without `tool_result` blocks immediately after: toolu_1',
    provider: 'anthropic',
    problem: 'missing-result',
  },
  { message: 'No tool call found for function call output call_1.', provider: 'openai', problem: 'orphan-result' },
  { message: 'The tool tide is already defined at toolConfig.tools.1.', provider: 'bedrock', problem: 'duplicate' },
  { message: 'tools[0].function_declarations[1].name: Invalid name.', provider: 'gemini', problem: 'invalid-name' },
  {
    message: "Invalid schema for function 'tide': 7 is not of type 'string'.",
    provider: 'openai',
    problem: 'invalid-schema',
  },
])('reads $problem from the wording of $provider', ({ message, provider, problem }) => {
  const error = errorOf(message);
  expect(error.provider).toBe(provider);
  expect([...error.problems]).toContain(problem);
});

test('an error that is not about tools has no provider and no kind of problem', () => {
  const { provider, problems } = errorOf('Rate limit reached.');
  expect([provider, [...problems]]).toEqual([undefined, []]);
});

test.each([
  { path: 'toolConfig.tools.1.member.toolSpec', isDefinition: true },
  { path: 'function_declarations[3].parameters', isDefinition: true },
  { path: 'messages.[2].role', isDefinition: false },
  { path: 'input[4].call_id', isDefinition: false },
])('finds the position $path', ({ path, isDefinition }) => {
  expect(errorOf(`Invalid value at ${path}: no.`).positions).toMatchObject([{ path, isDefinition }]);
});
