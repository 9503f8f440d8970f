import { createSignal, For, lazy, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { Detail } from '../../worker/calls/detail';
import type { FindingView } from '../../worker/calls/findings';
import { ask } from '../engine';
import { FindingCard } from '../parts/FindingCard';
import { FixAll, RetryButton } from '../parts/RetryButton';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { runInput } from '../state/session';
import { reveal, selectedFinding, selectFinding } from './selection';

const FixOffer = lazy(async () => ({ default: (await import('./fixes')).FixOffer }));
const JoinedFix = lazy(async () => ({ default: (await import('./fixes')).JoinedFix }));
/** Trying a fix means validating a copy, so further down a long list it waits until the finding is selected. */
const FIXES_TRIED_AT_ONCE = 5;

function Finding(props: { finding: FindingView }): JSX.Element {
  const { row, index } = props.finding;
  const isSelected = (): boolean => selectedFinding()?.row === row && selectedFinding()?.index === index;
  const [isFixShown, setIsFixShown] = createSignal(false);
  const fix = createQuery(
    () => (index < FIXES_TRIED_AT_ONCE || isSelected() ? runInput() : undefined),
    (run) => ask('calls', 'fixFor', run, { row, index }),
  ).value;
  provideCommands(() =>
    isSelected() && fix()
      ? [{ title: 'Show or hide the fix', keys: ['x'], run: () => setIsFixShown((shown) => !shown) }]
      : [],
  );

  return (
    <FindingCard
      finding={props.finding}
      isSelected={isSelected()}
      onSelect={props.finding.span && (() => selectFinding(props.finding))}
      actions={
        <>
          <Show when={props.finding.schemaSpan}>
            <button class="button quiet small" onClick={() => reveal(props.finding.schemaSpan)}>
              Show in schema
            </button>
          </Show>
          <Show when={fix()}>
            <button class="button small" aria-expanded={isFixShown()} onClick={() => setIsFixShown((shown) => !shown)}>
              Fix
            </button>
          </Show>
        </>
      }
    >
      <Show when={isFixShown() && fix()}>{(offer) => <FixOffer fix={offer()} />}</Show>
    </FindingCard>
  );
}

export function Findings(props: { detail: Detail }): JSX.Element {
  const hidden = (): number => props.detail.findingCount - props.detail.findings.length;

  return (
    <Show when={props.detail.findingCount > 0}>
      <Show when={props.detail.mayFixAll}>
        <FixAll>
          <JoinedFix row={props.detail.row} />
        </FixAll>
      </Show>
      <ul class="findings" aria-label="Findings">
        <For each={props.detail.findings}>{(finding) => <Finding finding={finding} />}</For>
        <Show when={hidden() > 0}>
          <li class="hint">The exported report has the other {count(hidden(), 'finding')}.</li>
        </Show>
      </ul>
      <Show when={props.detail.retry}>
        <div class="retry">
          <RetryButton message={props.detail.retry!} />
        </div>
      </Show>
    </Show>
  );
}
