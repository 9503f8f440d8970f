import type { JSX } from 'solid-js';
import type { Outcome } from '../../core/rules/outcome';

const OUTCOME_WORDS: Record<Outcome, string> = { ok: 'ok', failed: 'failed', none: 'no result' };

/** How a call ended at the tool. It is a word, so that it does not look like one of the checks. */
export function OutcomeState(props: { outcome: Outcome }): JSX.Element {
  return <span class={`outcome outcome-${props.outcome}`}>{OUTCOME_WORDS[props.outcome]}</span>;
}
