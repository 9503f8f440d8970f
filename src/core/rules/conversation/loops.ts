import type { Call } from '../../run/run';
import { verdictOf, type CheckedRun } from '../checks';
import { errorText } from '../explain/error-text';
import type { Finding } from '../finding';
import { describeCall, quoteAtEnd } from '../explain/wording';

/** One retry is ordinary. */
const LEAST = 3;

function loop(streak: readonly Call[]): Finding {
  const call = streak.at(-1)!;
  const error = errorText(call);
  return {
    rule: 'conversation/loop',
    severity: 'warning',
    message: `${describeCall(call)} is the same failing call ${streak.length} times in a row, with the same arguments. Send back an error that says what to change, and cap the retries.${error ? ` The last answer was${quoteAtEnd(error)}` : ''}`,
    retry: `This same call has failed ${streak.length} times. Do not repeat it unchanged.`,
    call,
    place: call.model?.step.node ?? call.server?.invocation.node,
  };
}

/** Runs of failing calls of one tool with equal arguments. Calls of other tools may come between. */
export function* loops({ checks }: CheckedRun): Generator<Finding> {
  const streaks = new Map<string, Call[]>();
  const ended: Call[][] = [];
  for (const [call, callChecks] of checks) {
    const verdict = verdictOf(call, callChecks);
    const isFailing = verdict === 'invalid' || verdict === 'unparsable' || errorText(call) !== undefined;
    const streak = streaks.get(call.name);
    const last = streak?.at(-1);
    if (isFailing && last?.arguments.equals(call.arguments)) {
      // Calls side by side in one response are no retries.
      if (!call.model?.reply || !last.model?.reply || call.model.exchange !== last.model.exchange) streak!.push(call);
      continue;
    }
    if (streak) ended.push(streak);
    if (isFailing) streaks.set(call.name, [call]);
    else streaks.delete(call.name);
  }
  for (const streak of [...ended, ...streaks.values()]) if (streak.length >= LEAST) yield loop(streak);
}
