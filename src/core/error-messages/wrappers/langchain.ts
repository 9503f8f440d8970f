import { defineReader, invalidValue, parsePath, propertyIssue, type Interpret } from '../patterns';
import type { Issue } from '../types';
import { failedSchema, quotedText, quotedValue, quoting, stated, unknownTool } from './readings';

const PYTHON_TYPES: Record<string, string> = {
  string: 'string',
  integer: 'integer',
  number: 'number',
  boolean: 'boolean',
  list: 'array',
  dictionary: 'object',
};

/** LangGraph prints each of Pydantic's errors as `path: words`, without its type. */
function toIssue([, location = '', words = '']: RegExpExecArray): Issue {
  const path = parsePath(location);
  if (words === 'Field required') return propertyIssue('required', path, words);
  if (words.startsWith('Extra inputs')) return propertyIssue('additionalProperties', path, words);
  const expected = PYTHON_TYPES[/^Input should be a valid (\w+)/.exec(words)?.[1] ?? ''];
  return { path, words, ...(expected && { keyword: 'type', expected }) };
}

const INVOCATION_ERRORS = / with error: (?<errors>(?:(?! with error: ).){0,4000}?)(?= Please fix the error| ?$)/;

const invocationError: Interpret = (match, text) => {
  const context = { tool: match[1], subject: 'arguments', ...quotedValue(match, text) } as const;
  const errors = text.lines.text.slice(...(match.indices?.groups?.errors ?? [0, 0]));
  const issues = [...errors.matchAll(/^([\w.-]+): (.+)$/gm)].map(toIssue);
  return issues.length > 0 ? { ...context, ...invalidValue(...issues) } : undefined;
};

export const langChain = defineReader('LangChain', [
  [
    /\d+ validation errors? for ToolMessage tool_call_id .{0,200}?input_type=NoneType\](?: For further information visit \S{1,100})?/g,
    () => stated('call-without-id', 'tool_call_id is None'),
  ],
  [
    /Received tool input did not match expected schema/g,
    () => ({
      subject: 'arguments',
      ...failedSchema('Set verboseParsingErrors: true on the tool, or paste the call and the schema.'),
    }),
  ],
  [
    quoting(/Function "?([\w.:/-]{1,200})"? arguments: /, 'text', / ?are not valid JSON/),
    (match, text) => ({ tool: match[1], subject: 'arguments', ...quotedText(match, text) }),
  ],
  [
    quoting(/Invalid json output: /, 'text', /(?= ?For troubleshooting| ?$)/),
    (match, text) => ({ subject: 'answer', ...quotedText(match, text) }),
  ],
  [
    quoting(/Failed to parse\. Text: "/, 'text', /"\. Error: (?=SyntaxError)/),
    (match, text) => ({ subject: 'answer', ...quotedText(match, text) }),
  ],
  [
    quoting(/Failed to parse(?:\. Text: "| \w{1,100} from completion )/, 'value', /"\. Error: (?!SyntaxError)|\. Got:/),
    (match, text) => ({ subject: 'answer', ...quotedValue(match, text) }),
  ],
  [
    quoting(/Failed to parse function arguments from chat model response\. Text: "/, 'text', /"\. (?=SyntaxError)/),
    (match, text) => ({ subject: 'arguments', ...quotedText(match, text) }),
  ],
  [
    quoting(/Failed to parse tool arguments from chat model response\. Text: "/, 'text', /"\. (?=SyntaxError)/),
    () => ({ subject: 'arguments' }),
  ],
  [quoting(/Error invoking tool '([^']{1,200})' with kwargs /, 'value', INVOCATION_ERRORS), invocationError],
  [
    / is not a valid tool(?<=([\w.:/-]{1,200}) is not a valid tool), try one of \[([^\]]{0,8000})\]/g,
    ([, tool, available]) => unknownTool(tool, available),
  ],
]);

/** n8n runs LangChain, and adds these. */
export const n8n = defineReader('n8n', [
  [
    /Model output doesn.t fit required format/g,
    () => ({
      subject: 'answer',
      ...failedSchema("Paste the input of the output parser's node, and its schema, into the Result pane."),
    }),
  ],
]);
