import { stringify } from '../../json/exact';
import type { Call } from '../../run/run';
import { verdictOf } from '../checks';
import { errorText } from '../explain/error-text';
import { describeCall, quoteAtEnd } from '../explain/wording';
import { defineRules } from '../rule';

/** One retry is normal. */
const MIN_FAILURES = 3;

/** Consecutive failing calls of one tool with equal arguments. Calls of other tools may come between them. */
interface Streak {
  last: Call;
  length: number;
}

const keyOf = ({ name, arguments: { node, rawText } }: Call): string =>
  `${name} ${rawText?.text ?? stringify(node?.exact ?? null)}`;

const areParallel = ({ model: a }: Call, { model: b }: Call): boolean =>
  a?.reply !== undefined && b?.reply !== undefined && a.exchange === b.exchange;

export const loops = defineRules({
  phase: 'conversation',
  rules: { 'conversation/loop': { severity: 'warning' } },
  *check({ checks }) {
    if (checks.size < MIN_FAILURES) return;
    const streaks: Streak[] = [];
    const openByTool = new Map<string, Streak>();
    const callsBetween = new Set<string>();
    /** Not in `callsBetween` yet, because their keys are slow to build and are needed only after a tool fails. */
    const pending: Call[] = [];
    /** The open streaks that failed at the tool. Invalid arguments fail again, whatever other calls change. */
    const failedTools = new Set<string>();
    for (const [call, callChecks] of checks) {
      const verdict = verdictOf(call, callChecks);
      const open = openByTool.get(call.name);
      const hasBadArguments = verdict === 'invalid' || verdict === 'unparsable';
      if (!hasBadArguments && errorText(call) === undefined) {
        openByTool.delete(call.name);
        failedTools.delete(call.name);
        if (failedTools.size === 0) {
          if (openByTool.size > 0) pending.push(call);
          continue;
        }
        for (const earlier of pending.splice(0)) callsBetween.add(keyOf(earlier));
        if (callsBetween.has(keyOf(call))) continue;
        callsBetween.add(keyOf(call));
        // A new call that succeeds, such as an edit, may have removed the cause, so the next try is no repetition.
        for (const name of failedTools) openByTool.delete(name);
        failedTools.clear();
      } else if (!open?.last.arguments.equals(call.arguments)) {
        const streak = { last: call, length: 1 };
        streaks.push(streak);
        openByTool.set(call.name, streak);
        if (hasBadArguments) failedTools.delete(call.name);
        else failedTools.add(call.name);
      } else if (!areParallel(call, open.last)) {
        open.last = call;
        open.length++;
      }
    }
    for (const { last: call, length } of streaks) {
      if (length < MIN_FAILURES) continue;
      const error = errorText(call);
      yield {
        rule: 'conversation/loop',
        message: `${describeCall(call)} is the same failing call ${length} times in a row, with the same arguments. Send back an error that says what to change, and limit the retries.${error ? ` The last answer was${quoteAtEnd(error)}` : ''}`,
        retry: `This same call has failed ${length} times. Do not repeat it unchanged.`,
        call,
        place: call.model?.step.node ?? call.server?.invocation.node,
      };
    }
  },
});
