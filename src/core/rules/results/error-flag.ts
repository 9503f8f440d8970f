import { capitalize, shorten } from '../../text';
import { looksLikeError } from '../explain/error-wording';
import { quoteAtEnd } from '../explain/wording';
import { defineResultRules, lacksStructuredContent } from './tool-results';

const rule = 'results/unflagged-error';

export const errorFlags = defineResultRules({ [rule]: { severity: 'note' } }, (toolResult) => {
  const { result, label, call } = toolResult;
  const flag = result.isWire ? result.node.get('isError') : result.node.present('isError');
  if (flag && typeof flag.value !== 'boolean') {
    const message = `isError in ${label} is ${shorten(flag.text, 40)}, but must be true or false. The official TypeScript clients throw on it, and others may treat it as a success.`;
    return [{ rule, severity: 'error', message, place: flag, rejectedCalls: call && [call] }];
  }
  // Not a `supersedes` of results/structured-missing, because that would also drop the error above.
  if (result.isError || !looksLikeError(result.text) || lacksStructuredContent(toolResult)) return [];
  const message = `${capitalize(label)} reads like an error but lacks isError: true, so hosts treat it as a success${quoteAtEnd(result.text)}`;
  return [{ rule, message, place: result.node }];
});
