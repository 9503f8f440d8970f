import { isObject, type Json } from '../../json/value';
import { list, quote } from '../../text';
import { REVISIONS } from './revisions';

/** What a part of an MCP message must be. */
export type McpShape =
  | { kind: 'value'; expected: string; test: (value: Json) => boolean }
  | { kind: 'array' | 'map' | 'one-or-array'; of: McpShape }
  | { kind: 'object'; fields: Field[]; oneOf?: string[] }
  | { kind: 'by-type'; types: Map<string, McpShape> }
  | { kind: 'since'; revision: string; of: McpShape };

export interface Field {
  name: string;
  isRequired: boolean;
  shape: McpShape;
}

// MCP's schema as data. Parts that have a rule of their own, such as `inputSchema` and `isError`, are left out.

const value = (expected: string, test: (value: Json) => boolean): McpShape => ({ kind: 'value', expected, test });
const array = (of: McpShape): McpShape => ({ kind: 'array', of });
const map = (of: McpShape): McpShape => ({ kind: 'map', of });
const since = (revision: string, of: McpShape): McpShape => ({ kind: 'since', revision, of });
const byType = (types: Record<string, McpShape>): McpShape => ({
  kind: 'by-type',
  types: new Map(Object.entries(types)),
});

function oneOf(...options: string[]): McpShape {
  const quoted = options.map((option) => quote(option));
  return value(list(quoted, 'or'), (given) => options.includes(given as string));
}

/** A name that ends with `?` is optional. At least one of `needsOneOf` must be present. */
function object(shapes: Record<string, McpShape> = {}, needsOneOf?: string[]): McpShape {
  const fields = Object.entries(shapes).map(([key, shape]) => ({
    name: key.replace('?', ''),
    isRequired: !key.endsWith('?'),
    shape,
  }));
  return { kind: 'object', fields, oneOf: needsOneOf };
}

/** `atob` is the test that the TypeScript clients use. */
function isBase64(text: Json): boolean {
  try {
    return typeof text === 'string' && atob(text).length >= 0;
  } catch {
    return false;
  }
}

const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/;

const string = value('a string', (given) => typeof given === 'string');
const number = value('a number', (given) => typeof given === 'number');
const boolean = value('true or false', (given) => typeof given === 'boolean');
const anyObject = value('an object', isObject);
const token = value('a string or an integer', (given) => typeof given === 'string' || Number.isInteger(given));
const base64 = value('plain base64, with no prefix or URL', isBase64);
const priority = value('a number from 0 to 1', (given) => typeof given === 'number' && given >= 0 && given <= 1);
const timestamp = value('a date and time with a zone', (given) => typeof given === 'string' && TIMESTAMP.test(given));
const role = oneOf('user', 'assistant');

const icon = object({ src: string, 'mimeType?': string, 'sizes?': array(string), 'theme?': oneOf('light', 'dark') });
const meta = { '_meta?': since(REVISIONS.structuredContent, anyObject) };
const named = {
  name: string,
  'title?': since(REVISIONS.structuredContent, string),
  'description?': string,
  'icons?': since(REVISIONS.tasks, array(icon)),
};
const annotated = {
  'annotations?': object({
    'audience?': array(role),
    'priority?': priority,
    'lastModified?': since(REVISIONS.structuredContent, timestamp),
  }),
  ...meta,
};

const resource = object({ uri: string, ...named, 'mimeType?': string, 'size?': number, ...annotated });
const contents = object({ uri: string, 'mimeType?': string, 'text?': string, 'blob?': base64, ...meta }, [
  'text',
  'blob',
]);
const media = object({ data: base64, mimeType: string, ...annotated });
const basicBlocks = {
  text: object({ text: string, ...annotated }),
  image: media,
  audio: since(REVISIONS.batches, media),
};

export const CONTENT_BLOCKS = {
  ...basicBlocks,
  resource_link: since(REVISIONS.structuredContent, resource),
  resource: object({ resource: contents, ...annotated }),
};
const block = byType(CONTENT_BLOCKS);
export const CONTENT = array(block);

const tool = object({
  ...named,
  'outputSchema?': since(
    REVISIONS.structuredContent,
    value('an object', (given) => given !== null),
  ),
  'annotations?': since(
    REVISIONS.batches,
    object({
      'title?': string,
      'readOnlyHint?': boolean,
      'destructiveHint?': boolean,
      'idempotentHint?': boolean,
      'openWorldHint?': boolean,
    }),
  ),
  'execution?': since(REVISIONS.tasks, object({ 'taskSupport?': oneOf('forbidden', 'optional', 'required') })),
  ...meta,
});

const implementation = object({ ...named, version: string, 'websiteUrl?': since(REVISIONS.tasks, string) });
const listChanged = { 'listChanged?': boolean };
const capabilities = object({
  'tools?': object(listChanged),
  'prompts?': object(listChanged),
  'resources?': object({ ...listChanged, 'subscribe?': boolean }),
  'logging?': anyObject,
  'completions?': since(REVISIONS.batches, anyObject),
  'tasks?': since(REVISIONS.tasks, object({ 'list?': anyObject, 'cancel?': anyObject, 'requests?': anyObject })),
  'experimental?': map(anyObject),
  'extensions?': since(REVISIONS.stateless, map(anyObject)),
});

const samplingBlock = byType({
  ...basicBlocks,
  tool_use: since(REVISIONS.tasks, object({ id: string, name: string, input: anyObject, ...meta })),
  tool_result: since(REVISIONS.tasks, object({ toolUseId: string, content: CONTENT, 'isError?': boolean, ...meta })),
});
const samplingMessage = { role, content: { kind: 'one-or-array', of: samplingBlock } } satisfies Record<
  string,
  McpShape
>;
const promptArgument = object({ name: string, 'description?': string, 'required?': boolean });
const page = { 'nextCursor?': string };

function byMethod(shapes: Record<string, Record<string, McpShape>>): ReadonlyMap<string, McpShape> {
  return new Map(Object.entries(shapes).map(([method, fields]) => [method, object(fields)]));
}

/** What every `params` and every `result` must be. */
export const BODY = object({ '_meta?': object({ 'progressToken?': token }) });

export const PARAMS = byMethod({
  initialize: { protocolVersion: string, capabilities: anyObject, clientInfo: implementation },
  'tools/list': { 'cursor?': string },
  'tools/call': {},
  'sampling/createMessage': {
    messages: array(object(samplingMessage)),
    maxTokens: number,
    'systemPrompt?': string,
    'temperature?': number,
    'stopSequences?': array(string),
    'tools?': array(tool),
    'toolChoice?': object({ 'mode?': oneOf('auto', 'required', 'none') }),
  },
  'notifications/progress': { progressToken: token, progress: number, 'total?': number, 'message?': string },
});

export const RESULTS = byMethod({
  initialize: { protocolVersion: string, capabilities, serverInfo: implementation, 'instructions?': string },
  ping: {},
  'tools/list': { tools: array(tool), ...page },
  'tools/call': {},
  'tasks/result': {},
  'resources/list': { resources: array(resource), ...page },
  'resources/read': { contents: array(contents) },
  'prompts/list': { prompts: array(object({ ...named, 'arguments?': array(promptArgument), ...meta })), ...page },
  'prompts/get': { messages: array(object({ role, content: block })), 'description?': string },
  'sampling/createMessage': { ...samplingMessage, model: string, 'stopReason?': string },
});
