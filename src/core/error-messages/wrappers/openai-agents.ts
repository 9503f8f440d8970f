import { slice } from '../../json/passage';
import { defineReader } from '../patterns';
import { failedSchema, INSIDE_FAULT, TRACEBACK_REACH, unknownTool } from './readings';

/** The Python and the JavaScript SDK. "Invalid JSON" is their wording for a failed schema too. */
export const openAiAgents = defineReader('OpenAI Agents SDK', [
  [
    /Invalid JSON input for tool(?: ([\w.:/-]{1,200}):)?/g,
    ([, tool]) => ({
      tool,
      subject: 'arguments',
      ...failedSchema('The SDK says the same when they are not JSON. Paste the call and the schema.'),
    }),
  ],
  [
    /Invalid JSON input for tool ([\w.:/-]{1,200}): (?=[{`])/g,
    (match, text) => {
      const start = match.index + match[0].length;
      const line = /^.*/.exec(text.lines.text.slice(start))?.[0] ?? '';
      const fault = { kind: 'invalid-json', text: slice(text.lines, start, start + line.length) } as const;
      // The first line of a formatted text would look cut off.
      return line.length > 1 ? { tool: match[1], subject: 'arguments', fault, end: start + line.length } : undefined;
    },
  ],
  [/errors? for (\w{1,200})_args\b/g, ([, tool]) => ({ tool, subject: 'arguments', ...INSIDE_FAULT })],
  [/An error occurred while parsing tool arguments|Failed to run function tools:/g, () => ({ subject: 'arguments' })],
  [/Invalid JSON when parsing /g, () => ({ subject: 'answer', reach: TRACEBACK_REACH })],
  [/agents\/util\/_json\.py", line \d+, in validate_json/g, () => ({ subject: 'answer', reach: TRACEBACK_REACH })],
  [/Tool ([\w.:/-]{1,200}) not found in agent/g, ([, tool]) => unknownTool(tool)],
]);
