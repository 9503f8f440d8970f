import { createSignal, For, lazy, Show, type JSX } from 'solid-js';
import { count } from '../../core/words';
import type { Detail } from '../../worker/calls/detail';
import type { FindingView } from '../../worker/calls/findings';
import { ask } from '../engine';
import { copyText } from '../parts/export';
import { FindingCard } from '../parts/FindingCard';
import { provideCommands } from '../shell/commands';
import { createAnswer } from '../state/answer';
import { runInput } from '../state/session';
import { attempt } from '../state/toasts';
import { reveal, selectedFinding, selectFinding } from './selection';

const FixPreview = lazy(() => import('../parts/FixPreview'));
/** Trying a fix means validating a copy, so further down a long list it waits until the finding is selected. */
const FIXES_TRIED_AT_ONCE = 5;

function Finding(props: { finding: FindingView }): JSX.Element {
  const { row, index } = props.finding;
  const isSelected = (): boolean => selectedFinding()?.row === row && selectedFinding()?.index === index;
  const [isFixShown, setIsFixShown] = createSignal(false);
  const fix = createAnswer(
    () => (index < FIXES_TRIED_AT_ONCE || isSelected() ? runInput() : undefined),
    (run) => ask('calls', 'fixFor', run, { row, index }),
  ).value;

  return (
    <FindingCard
      finding={props.finding}
      isSelected={isSelected()}
      onSelect={props.finding.span && (() => selectFinding(props.finding))}
      actions={
        <>
          <Show when={props.finding.schemaSpan}>
            <button class="button quiet small" onClick={() => reveal(props.finding.schemaSpan)}>
              Show the rule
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
      <Show when={isFixShown() && fix()}>
        {(offer) => (
          <div class="fix">
            <div class="finding-actions">
              <span class="grow">{offer().title}</span>
              <button class="button small" onClick={() => attempt(() => copyText(offer().after, 'the mended value'))}>
                Copy mended value
              </button>
            </div>
            <FixPreview fix={offer()} />
          </div>
        )}
      </Show>
    </FindingCard>
  );
}

export function Findings(props: { detail: Detail }): JSX.Element {
  const hidden = (): number => props.detail.findingCount - props.detail.findings.length;
  const retry = {
    title: 'Copy retry message',
    run: () => copyText(props.detail.retry!, 'the retry message'),
  };
  provideCommands(() => (props.detail.retry ? [retry] : []));
  return (
    <Show when={props.detail.findingCount > 0}>
      <ul class="findings" aria-label="Findings">
        <For each={props.detail.findings}>{(finding) => <Finding finding={finding} />}</For>
        <Show when={hidden() > 0}>
          <li class="hint">The exported report has the other {count(hidden(), 'finding')}.</li>
        </Show>
      </ul>
      <Show when={props.detail.retry}>
        <div class="retry">
          <button class="button small" title={props.detail.retry} onClick={() => attempt(retry.run)}>
            {retry.title}
          </button>
        </div>
      </Show>
    </Show>
  );
}
