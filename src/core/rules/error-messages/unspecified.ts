import type { Unspecified } from '../../error-messages/types';
import { shorten } from '../../text';
import { UNPARSED_CALL } from '../explain/unparsed-call';
import type { ValueRole } from '../explain/values/rules';
import { quoteAtEnd } from '../explain/wording';
import type { Problem } from '../rule';

/** Says as much as a wrapper proves without the error that it wraps, and how to get the rest. */
export function explainUnspecified(
  { check, words, advice = '' }: Unspecified,
  role: ValueRole,
  tool: string,
): Problem<'syntax/provider-gave-up' | `${ValueRole}/invalid`> {
  if (check === 'call-syntax') {
    const message = `${UNPARSED_CALL.problem}${words ? quoteAtEnd(words) : '.'} ${UNPARSED_CALL.advice}`;
    return { rule: 'syntax/provider-gave-up', message };
  }
  const subject = role === 'arguments' ? `The arguments of ${shorten(tool || 'a tool', 130)}` : `The ${role}`;
  const predicate =
    check === 'schema' ? 'did not match the schema' : "failed the schema or the code's own check on every retry";
  return { rule: `${role}/invalid`, message: `${subject} ${predicate}. ${advice}` };
}
