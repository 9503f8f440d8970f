import { groupBy } from '../collections';
import { escapeRegExp } from '../text';

/** Literal text of which each message of a library has one. It is not in the readers, which load only after a match. */
const KEYWORDS_BY_LIBRARY: Readonly<Record<string, readonly string[]>> = {
  'JSON.parse': ['valid JSON', 'JSON at position', 'JSON input', 'of the JSON data', 'JSON Parse error'],
  'Python json': ['(char '],
  serde_json: ['at line ', '", line: '],
  'Go encoding/json': ['invalid character'],
  Jackson: [
    '(code ',
    'end-of-input',
    'Unrecognized token',
    'CTRL-CHAR',
    'Trailing token',
    'Cannot deserialize',
    'Cannot construct',
    'Cannot coerce',
    'Cannot map',
    'as ignorable',
    'creator property',
  ],
  'System.Text.Json': ['BytePositionInLine', 'The JSON value', 'The JSON property', 'missing required properties'],
  'nlohmann/json': ['syntax error while parsing'],
  Ajv: [
    'instancePath',
    'dataPath',
    ...['must', 'should'].flatMap((verb) =>
      [
        'have required',
        'NOT',
        'match pattern',
        'match format',
        'match a schema',
        'match exactly',
        'be equal to',
        'be multiple',
        'be <',
        'be >',
        'be string',
        'be number',
        'be integer',
        'be boolean',
        'be array',
        'be object',
        'be null',
      ].map((words) => `${verb} ${words}`),
    ),
  ],
  Go: ['unmarshal', 'unknown field', 'unknown object member', 'validating root'],
  jsonschema: [
    'is not of type',
    'a required property',
    'properties are not allowed',
    'is not one of',
    'than the m',
    'equal to the m',
    'not a multiple',
    'non-unique',
    'valid under',
    'Failed validating',
    'should be non-empty',
    'alidation error',
    'ValidationError',
  ],
  Pydantic: ['validation error', '[type=', "'loc'", '"loc"', '"loc\\'],
  Python: ['unexpected keyword argument', 'required positional argument', 'required keyword-only argument'],
  serde: [
    'invalid type:',
    'invalid value:',
    'invalid length',
    'missing field',
    'unknown field',
    'unknown variant',
    'untagged enum',
  ],
  TypeBox: [
    'Expected required',
    'Required property',
    'Unexpected property',
    ...['string', 'number', 'integer', 'boolean', 'array', 'object', 'null', 'union', "'"].map(
      (word) => `Expected ${word}`,
    ),
  ],
  Valibot: ['but received', ': Received', 'ValiError'],
  Zod: [
    ...['string', 'number', 'boolean', 'array', 'object', 'null', 'undefined', 'float', "'"].map(
      (type) => `, received ${type}`,
    ),
    ...['type', 'value', 'enum', 'union', 'string', 'format', 'literal'].map((code) => `invalid_${code}`),
    'too_small',
    'too_big',
    'ZodError',
    '✖',
    'Unrecognized key',
    'Required at',
    ': Required',
    'Too small',
    'Too big',
    'must contain at',
    'Number must',
    'Invalid input',
    'Invalid option',
    'Invalid string',
    'Invalid literal',
    'Invalid discriminator',
    'Invalid arguments for',
  ],
  Groq: ['did not match schema: errors'],
  'Claude Code': ['InputValidationError', 'No such tool available'],
  'Gemini CLI': ['not found in registry'],
  'Spring AI': ['Conversion from JSON to', 'No ToolCallback found', 'No enum constant'],
  LangChain4j: ['"toolExecutor" is null', 'no such tool exists'],
  'Microsoft.Extensions.AI': ['arguments dictionary is missing'],
  Cursor: ['argument schema for tool'],
  LangChain: [
    'are not valid JSON',
    'Invalid json output',
    'is not a valid tool',
    'with kwargs',
    'match expected schema',
    '. Text:',
  ],
  n8n: ['fit required format'],
  'MCP Python SDK': ['Unknown tool:', 'outputSchema defined', 'Error executing tool'],
  MCP: [
    'POSTing to endpoint',
    'Client must accept',
    'Mcp-Session-Id header',
    'JsonRpcMessage',
    'Invalid JSON-RPC',
    'before initialization',
    'initialized notification',
    'initialize response',
    'ENOENT',
    "'_zod'",
    '_parse is not',
    'protocol version',
  ],
  'MCP TypeScript SDK': ['MCP error -', 'has an output schema'],
  Ollama: ['error parsing tool call', 'tool call parsing failed', 'XML syntax error on line'],
  'llama.cpp': ['Failed to parse input at pos', 'Invalid diff: now finding', 'tool call arguments as JSON'],
  vLLM: ['extracting tool call', 'handle streaming tool call'],
  SGLang: ['call undefined function', 'Tool call parsing error', 'detect_and_parse'],
  'LM Studio': ['Failed to parse tool call:', 'Failed to parse arguments for tool'],
  'OpenAI Agents SDK': ['Invalid JSON input for tool', 'not found in agent'],
  'Pydantic AI': ['Unknown tool name', 'Exceeded maximum', 'exceeded max retries'],
  'Vercel AI SDK': ['unavailable tool', 'JSON parsing failed', 'No object generated'],
};

const toPattern = (character: string): string => (character === ' ' ? String.raw`\s+` : escapeRegExp(character));

/** A pattern for any of the texts. It has each common start once, because an engine tries alternatives one by one. */
function anyOf(texts: readonly string[]): string {
  if (texts.includes('')) return '';
  const branches = [...groupBy(texts, (text) => text.charAt(0))].map(
    ([first, group]) => toPattern(first) + anyOf(group.map((text) => text.slice(1))),
  );
  return branches.length > 1 ? `(?:${branches.join('|')})` : branches.join('');
}

let pattern: RegExp | undefined;

/** The only pattern that runs on text with no error message. It is built on first use, because most runs need none. */
export function keywordPattern(): RegExp {
  if (pattern) return pattern;
  const keywords = Object.values(KEYWORDS_BY_LIBRARY).flat();
  pattern = new RegExp(anyOf(keywords.map((keyword) => keyword.trim())), 'g');
  return pattern;
}
