import { chat, object, rpc } from '../../support';
import { opening } from '../table';

export const string = { type: 'string' };
export const bareArray = object({ ids: { type: 'array' } });
export const tool = (parameters, name = 'tag', rest = {}) => ({
  type: 'function',
  function: { name, description: 'Tags.', parameters, ...rest },
});
export const request = (model, tools, rest?) => chat.request(tools, undefined, { model, ...rest });
export const listed = (inputSchema, rest = {}) => ({ name: 'tag', description: 'Tags.', inputSchema, ...rest });
export const claude = (tools, model = 'claude-sonnet-4-5') => ({
  model,
  max_tokens: 9,
  messages: [chat.user('Go.')],
  tools,
});
export const claudeTool = (name, input_schema = object({})) => ({ name, description: 'Tags.', input_schema });
export const gemini = (fields) => ({
  tools: [{ functionDeclarations: [{ name: 'tag', description: 'Tags.', ...fields }] }],
});
export const contents = [{ role: 'user', parts: [{ text: 'Go.' }] }];
export const curl = (url, body) => `curl ${url} -d '${JSON.stringify(body)}'`;
export const reply = chat.response({ role: 'assistant', content: 'Done.' }, 'stop');
export const beforeListing = (protocolVersion) => [...opening(protocolVersion), rpc.request('list', 'tools/list')];
export const answerFormat = (strict) => ({
  response_format: { type: 'json_schema', json_schema: { name: 'a', strict, schema: object({}) } },
});

export const integer = { type: 'integer' };
export const offering = (schema, rest?) => [chat.request([chat.tool('tide', schema)], undefined, rest)];
export const withSchemas = (modelSchema, inputSchema) => [
  rpc.listing({ name: 'tide', inputSchema }),
  ...offering(modelSchema),
];
