import { defineReader } from '../patterns';
import { failedSchema, quotedText, quotedValue, quoting, TRACEBACK_REACH, unknownTool } from './readings';

export const vercelAi = defineReader('Vercel AI SDK', [
  // The AI SDK 4 wrote "arguments", as the MCP SDK does.
  [/Invalid input for tool (\S{1,200}):/g, ([, tool]) => ({ tool, subject: 'arguments' })],
  [quoting(/JSON parsing failed: Text: /, 'text', /\. ?Error message:/), quotedText],
  [quoting(/Type validation failed: Value: /, 'value', /\. ?Error message:/), quotedValue],
  [
    /unavailable tool '([^']{1,200})'\.(?: Available tools: ((?:[\w.:/-]{1,200}, ){0,500}[\w.:/-]{1,200}))?/g,
    ([, tool, available]) => unknownTool(tool, available),
  ],
  [
    /No object generated: response did not match schema/g,
    () => ({ subject: 'answer', reach: TRACEBACK_REACH, ...failedSchema("Paste the error's text and cause.") }),
  ],
  [/No object generated: could not parse the response/g, () => ({ subject: 'answer', reach: TRACEBACK_REACH })],
]);
