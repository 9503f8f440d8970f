import { defineReader, endOf, invalidValue, parsePath, propertyIssue, type Interpret } from '../patterns';
import { complete, literalAt } from '../literals';
import type { Reader } from '../types';
import { stringValue } from '../validators/phrases';
import { failedSchema, stated, TRACEBACK_REACH, unknownTool } from './readings';

const propertyError =
  (keyword: string): Interpret =>
  ([words, path = '']) =>
    invalidValue(propertyIssue(keyword, parsePath(path), words));

/** Claude Code rewrites Zod's issues in its own words. */
const claudeCode = defineReader('Claude Code', [
  [
    /InputValidationError: (\S{1,200}) failed due to the following issues?:/g,
    ([, tool]) => ({ tool, subject: 'arguments' }),
  ],
  [/The required parameter `([^`]{1,200})` is missing/g, propertyError('required')],
  [/An unexpected parameter `([^`]{1,200})` was provided/g, propertyError('additionalProperties')],
  [
    /The parameter `([^`]{1,200})` type is expected as `(\w{1,20})` but provided as `(\w{1,20})`/g,
    ([words, path = '', expected, valueType]) =>
      invalidValue({
        path: parsePath(path),
        keyword: 'type',
        expected,
        words,
        ...(valueType !== 'unknown' && { valueType }),
      }),
  ],
  [/No such tool available: ([\w:/-]+(?:\.[\w-]+)*)/g, ([, tool]) => unknownTool(tool)],
]);

const geminiCli = defineReader('Gemini CLI', [
  [/Tool "([^"]{1,200})" not found in registry/g, ([, tool]) => unknownTool(tool)],
]);

const springAi = defineReader('Spring AI', [
  [
    /Conversion from JSON to (\S{1,200}) failed/g,
    ([, type]) =>
      type === 'java.lang.String'
        ? {
            subject: 'definition',
            ...failedSchema(
              'The tool takes a bare String, but arguments are always an object. Give it a record as its input type.',
            ),
          }
        : {
            subject: 'arguments',
            ...failedSchema(`They could not be converted to ${type}. Paste the exception's cause.`),
          },
  ],
  [
    /No enum constant (?:[\w$]{1,100}\.){0,20}(\w{1,200})/g,
    ([words, name = '']) => ({
      needsContext: true,
      ...invalidValue({ keyword: 'enum', value: stringValue(name), words }),
    }),
  ],
  [
    /MethodToolCallback\.buildTypedArgument/g,
    () => ({ subject: 'arguments', isAfterFault: true, reach: TRACEBACK_REACH }),
  ],
  [/No ToolCallback found for tool name: ([\w:/-]+(?:\.[\w-]+)*)/g, ([, tool]) => unknownTool(tool)],
]);

const langChain4j = defineReader('LangChain4j', [
  [/trying to call the '([^']{1,200})' tool, but no such tool exists/g, ([, tool]) => unknownTool(tool)],
  // Older versions look the name up, and use the result without a check.
  [/because "toolExecutor" is null/g, () => unknownTool(undefined)],
]);

/** The MCP C# SDK binds arguments with this library. */
const extensionsAi = defineReader('Microsoft.Extensions.AI', [
  [
    /The arguments dictionary is missing a value for the required parameter '([^']{1,200})'/g,
    (match, text) => ({ subject: 'arguments', ...propertyError('required')(match, text) }),
  ],
]);

const cursor = defineReader('Cursor', [
  [
    /The argument schema for tool "?([\w.:/-]{1,200})"?,? is incompatible with [\w.-]{0,100}\w/g,
    ([words, tool]) => ({ tool, ...stated('unsupported-schema', words) }),
  ],
]);

/** Most hosts have words of their own for this. They differ little, so one reader has them all. */
const anyHost = defineReader('Host', [
  [/Validation failed for tool "([^"]{1,200})":/g, ([, tool]) => ({ tool, subject: 'arguments' })],
  [
    /Received arguments: /g,
    (match, text) => ({ value: complete(literalAt(text, endOf(match))?.node), isAfterFault: true }),
  ],
  [
    /[iI]nvalid (?:arguments|parameters|params|input) for (?:tool |function )?['"`]?([\w./-]{1,200})['"`]?:/g,
    ([, tool]) => ({ tool, subject: 'arguments' }),
  ],
  [
    /(?:tool (?:arguments?|parameters?|input)|error: Arguments) validation (?:failed|error)|trying to use the tool\./gi,
    () => ({ subject: 'arguments' }),
  ],
  [/The (\S{1,200}) tool was called with invalid arguments/g, ([, tool]) => ({ tool, subject: 'arguments' })],
  [
    /(?:invalid|malformed|(?:failed|unable) to parse|error parsing)(?: \w{1,20})? (?:tool|function)(?:[ _]call)? (?:arguments|args|input|parameters)\b/gi,
    () => ({ subject: 'arguments' }),
  ],
]);

/** Programs that run the tools and report a bad call back to the model. */
export const HOSTS: readonly Reader[] = [claudeCode, geminiCli, springAi, langChain4j, extensionsAi, cursor, anyHost];
