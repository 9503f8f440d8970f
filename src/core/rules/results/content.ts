import { findMcpMismatch, pathFrom } from '../../formats/mcp/check-shape';
import { CONTENT } from '../../formats/mcp/message-shapes';
import { isObject, typeOf } from '../../json/value';
import { capitalize } from '../../text';
import { defineResultRules, lacksStructuredContent } from './tool-results';

const rule = 'results/content';

/** Only the first problem in `content` is reported, because one makes clients reject the result. */
export const contentBlocks = defineResultRules({ [rule]: { severity: 'error' } }, (toolResult) => {
  const { result, label, revision, call } = toolResult;
  const { node } = result;
  const content = node.get('content');
  // `mcp/shape` reports a result that is not an object.
  if (node.hasGap() || !isObject(node.value)) return [];
  const rejectedCalls = call && [call];
  if (!content) {
    // Outside a response, this may be only the part that the user copied.
    if (!node.parent?.has('jsonrpc') || lacksStructuredContent(toolResult)) return [];
    const message = node.present('error')
      ? `${capitalize(label)} has an error in place of content, so clients treat it as an empty success. Send "isError": true with a text block, or put error beside result.`
      : `${capitalize(label)} has no content, which MCP requires even beside structuredContent. Send an array of blocks, or [].`;
    return [{ rule, severity: 'warning', message, place: node }];
  }
  if (!Array.isArray(content.value)) {
    const message = `content in ${label} is of type ${typeOf(content.value)}, but must be an array of blocks, such as [{"type": "text", "text": …}].`;
    return [{ rule, message, place: content, rejectedCalls }];
  }
  const mismatch = findMcpMismatch(content, CONTENT, { revision, isDump: !result.isWire });
  if (!mismatch) return [];
  const { kind, place, problem } = mismatch;
  const severity = kind === 'invalid' ? undefined : 'warning';
  const message = `${pathFrom(node, place)} in ${label} ${problem}`;
  if (kind === 'too-new') return [{ rule, severity, message, place }];
  return [{ rule, severity, message: `${message} The official TypeScript clients throw on it.`, place, rejectedCalls }];
});
