import { createComputed, createSignal, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { Overview } from '../../worker/calls/overview';
import { Icon, type IconName } from '../parts/Icon';
import { createDelayedEffect } from '../state/delayed-effect';
import { isInputRefused } from '../state/edits';
import { overview } from '../state/overview';
import { currentRun } from '../state/session';

/** The previous verdict stays this long, so that the line does not flicker while the user types. */
const OUTDATED_AFTER_MS = 150;

export function StatusLine(): JSX.Element {
  const totals = (): Overview['totals'] | undefined => (overview.isCurrent() ? overview.value()?.totals : undefined);
  const [isOutdated, setIsOutdated] = createSignal(false);
  createDelayedEffect(
    () => !overview.isCurrent(),
    OUTDATED_AFTER_MS,
    () => setIsOutdated(true),
  );
  createComputed(() => overview.isCurrent() && setIsOutdated(false));

  function status(): { icon?: IconName; text: string } {
    const value = isOutdated() ? undefined : overview.value();
    if (isInputRefused()) {
      const earlier = value ? ` · ${count(value.totals.calls, 'call')} from earlier input` : '';
      return { icon: 'warning', text: `The last input was refused${earlier}` };
    }
    if (value) return { icon: value.status, text: value.summary };
    if (overview.error()) return { icon: 'warning', text: 'Not checked' };
    return { text: currentRun().sources.length > 0 ? 'Checking…' : 'Nothing pasted yet' };
  }

  return (
    <div
      class="summary"
      role="status"
      data-testid="summary"
      data-calls={totals()?.calls}
      data-errors={totals()?.errors}
      data-failed={totals()?.failed}
    >
      <Show when={status().icon}>{(name) => <Icon name={name()} />}</Show>
      <span class="clip" title={status().text} textContent={status().text} />
    </div>
  );
}
