import { defineReader, type Interpret } from '../patterns';
import { INSIDE_FAULT, stated } from './readings';

/** How far before a parser's error the words of its client are looked for. */
const MAX_PREFIX_LENGTH = 500;

const FAILED_CALL_REMARK =
  'The client also checks results that have isError, which hides the real error: leave structuredContent out of those.';

/** Clients show the parser's error with no stack. It is about stdout if the text before it names MCP, and then no tool. */
const bareParserError: Interpret = ({ index }, { text }) => {
  const before = text.slice(Math.max(0, index - MAX_PREFIX_LENGTH), index);
  const sinceMcp = /\bMCP\b.*/.exec(before)?.[0];
  return sinceMcp && !/MCP error|\btool\b|HTTP|fetch/i.test(sinceMcp)
    ? { subject: 'stdout', ...INSIDE_FAULT }
    : undefined;
};

const invalidListing: Interpret = ([, index, field, isRootType]) => {
  const problem = isRootType ? 'lacks "type": "object"' : 'is invalid';
  const remark = `The ${field} of tool number ${Number(index) + 1} ${problem}, so the client rejects the complete list.`;
  return { subject: 'definition', remark, ...INSIDE_FAULT };
};

export const mcpTypeScript = defineReader('MCP TypeScript SDK', [
  [/Invalid arguments for tool ['"]?([^\s'"]{1,200})['"]?:/g, ([, tool]) => ({ tool, subject: 'arguments' })],
  [/Invalid structured content for tool (\S{1,200}):/g, ([, tool]) => ({ tool, subject: 'output' })],
  [
    /Structured content does not match the tool's output schema:/g,
    () => ({ subject: 'output', remark: FAILED_CALL_REMARK }),
  ],
  [/MCP error -\d+: Tool (\S{1,200}) not found/g, ([, tool]) => ({ tool, fault: { kind: 'unknown-tool' } })],
  [
    /Tool (\S{1,200}) has an output schema but (?:no|did not return) structured content/g,
    ([, tool]) => ({ tool, subject: 'output', fault: { kind: 'no-structured-content' } }),
  ],
  [
    /-32603\b.{0,80}?((?:Cannot|Unable to) read [\w ]{1,40}\(reading '_zod'\)|\w{1,40}\._parse is not a function)/g,
    ([, words = '']) => stated('zod-version', words),
  ],
  [/Unexpected token '.{1,2}', "(?![{<`])/g, bareParserError],
  [/"tools", ?(\d+), ?"((?:in|out)putSchema)"(, ?"type")?/g, invalidListing],
  [/"path": ?\[ ?"params", ?"(?:arguments|name)"/g, () => ({ subject: 'request', ...INSIDE_FAULT })],
  [/"array",(?: ?"\w+": ?"\w+",)? ?"path": ?\[ ?"content" ?\]/g, () => ({ subject: 'result', ...INSIDE_FAULT })],
  [/at (?:deserializeMessage|\w{1,40}\.readMessage) \(/g, () => ({ subject: 'stdout', isAfterFault: true })],
]);
