import { shorten } from '../words';
import type { Check } from './checks';
import type { Finding, RuleFamily } from './finding';

/** Whose value is being explained: the first half of each rule id. */
export type Subject = 'arguments' | 'output' | 'answer';

/** What is wrong with a value that failed a check. `owner` is the tool's name, or what stands for it. */
export function explainCheck(check: Check, subject: Subject, owner: string): Finding[] {
  if (check.state !== 'failed') return [];
  return check.violations.map(({ keyword, value, rule, property }) => {
    const pointer = value.pointer.slice(check.value!.node!.pointer.length);
    return {
      rule: `${subject}/invalid`,
      severity: 'error',
      message: `${pointer || 'The value'} is ${shorten(value.text)}, which fails ${keyword} ${property ?? ''} of ${owner}.`,
      part: subject === 'arguments' ? 'arguments' : 'result',
      pointer,
      place: value,
      schemaRule: rule,
    };
  });
}

export const values: RuleFamily = {
  ids: ['arguments/invalid', 'output/invalid', 'answer/invalid'],
  *find({ checks, answerChecks }) {
    for (const [call, { parameters, inputSchema, outputSchema }] of checks) {
      const input = parameters.state === 'failed' ? parameters : inputSchema;
      for (const finding of explainCheck(input, 'arguments', call.name)) yield { ...finding, call };
      for (const finding of explainCheck(outputSchema, 'output', call.name)) yield { ...finding, call };
    }
    for (const check of answerChecks.values()) yield* explainCheck(check, 'answer', 'the response format');
  },
};
