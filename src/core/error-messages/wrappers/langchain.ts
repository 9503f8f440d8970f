import { defineReader, invalidValue, parsePath, propertyIssue, type Interpret } from '../patterns';
import type { Issue } from '../types';
import { failedSchema, quotedText, quotedValue, unknownTool } from './readings';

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

const invocationError: Interpret = (match, text) => {
  const context = { tool: match[1], subject: 'arguments', ...quotedValue(match, text) } as const;
  const errors = text.lines.text.slice(...(match.indices?.groups?.errors ?? [0, 0]));
  const issues = [...errors.matchAll(/^([\w.-]+): (.+)$/gm)].map(toIssue);
  return issues.length > 0 ? { ...context, ...invalidValue(...issues) } : undefined;
};

export const langChain = defineReader(
  'LangChain',
  [
    'are not valid JSON',
    'Invalid json output',
    'is not a valid tool',
    'with kwargs',
    'match expected schema',
    '. Text:',
  ],
  [
    [
      /Received tool input did not match expected schema/g,
      () => ({
        subject: 'arguments',
        ...failedSchema('Set verboseParsingErrors: true on the tool, or paste the call and the schema.'),
      }),
    ],
    [
      /Function "?([\w.:/-]{1,200})"? arguments: (?<text>.{0,8000}?) ?are not valid JSON/dg,
      (match, text) => ({ tool: match[1], subject: 'arguments', ...quotedText(match, text) }),
    ],
    [
      /Invalid json output: (?<text>.{0,8000}?)(?= ?For troubleshooting| ?$)/dg,
      (match, text) => ({ subject: 'answer', ...quotedText(match, text) }),
    ],
    [
      /Failed to parse\. Text: "(?<text>.{0,8000}?)"\. Error: (?=SyntaxError)/dg,
      (match, text) => ({ subject: 'answer', ...quotedText(match, text) }),
    ],
    [
      /Failed to parse(?:\. Text: "| \w{1,100} from completion )(?<value>.{0,8000}?)(?:"\. Error: (?!SyntaxError)|\. Got:)/dg,
      (match, text) => ({ subject: 'answer', ...quotedValue(match, text) }),
    ],
    [
      /Failed to parse function arguments from chat model response\. Text: "(?<text>.{0,8000}?)"\. (?=SyntaxError)/dg,
      (match, text) => ({ subject: 'arguments', ...quotedText(match, text) }),
    ],
    [
      /Failed to parse tool arguments from chat model response\.(?: Text: ".{0,8000}?"\. (?=SyntaxError))?/g,
      () => ({ subject: 'arguments' }),
    ],
    [
      /Error invoking tool '([^']{1,200})' with kwargs (?<value>.{0,8000}?) with error: (?<errors>.{0,4000}?)(?= Please fix the error| ?$)/dg,
      invocationError,
    ],
    [
      / is not a valid tool(?<=([\w.:/-]{1,200}) is not a valid tool), try one of \[([^\]]{0,8000})\]/g,
      ([, tool, available]) => unknownTool(tool, available),
    ],
  ],
);

/** n8n runs LangChain, and adds these. */
export const n8n = defineReader(
  'n8n',
  ['fit required format'],
  [
    [
      /Model output doesn.t fit required format/g,
      () => ({
        subject: 'answer',
        ...failedSchema("Paste the input of the output parser's node, and its schema, into the Result pane."),
      }),
    ],
  ],
);
