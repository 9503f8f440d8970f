import type { Call } from '../run/run';
import { failureText } from './explain/error-text';

/** How a call ended at the tool. `none`: the input has no final result. */
export type Outcome = 'ok' | 'failed' | 'none';

export function outcomeOf(call: Call): Outcome {
  if (failureText(call) !== undefined) return 'failed';
  const result = call.model?.result;
  return call.server?.result?.kind === 'result' || (result && !result.isInterim) ? 'ok' : 'none';
}
