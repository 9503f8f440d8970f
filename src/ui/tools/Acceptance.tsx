import { For, type JSX } from 'solid-js';
import type { Acceptance } from '../../core/schema/targets';
import type { TargetProblem } from '../../worker/tools/problems';
import { Icon, type IconName } from '../parts/Icon';

export const ACCEPTANCE: Record<Acceptance, { icon: IconName; word: string }> = {
  accepted: { icon: 'passed', word: 'accepted' },
  ignored: { icon: 'note', word: 'partly ignored' },
  uncertain: { icon: 'warning', word: 'may be rejected' },
  rejected: { icon: 'failed', word: 'rejected' },
};

export function AcceptanceLabel(props: { acceptance: Acceptance }): JSX.Element {
  return (
    <span class="state">
      <Icon name={ACCEPTANCE[props.acceptance].icon} />
      {ACCEPTANCE[props.acceptance].word}
    </span>
  );
}

export function ProblemList(props: { problems: TargetProblem[] }): JSX.Element {
  return (
    <ul class="tool-problems">
      <For each={props.problems}>
        {({ severity, message, evidence }) => (
          <li>
            <Icon name={severity} label={severity} />
            <div>
              {message}
              <small>{evidence}</small>
            </div>
          </li>
        )}
      </For>
    </ul>
  );
}
