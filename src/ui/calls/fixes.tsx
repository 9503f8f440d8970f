import { For, type JSX } from 'solid-js';
import type { Fix } from '../../core/rules/finding';
import { ask } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { copyText } from '../parts/export';
import { FixView } from '../parts/FixView';
import { FixStatus } from '../parts/RetryButton';
import { createQuery } from '../state/query';
import { runInput } from '../state/session';

/** The source is evidence and stays as it is, so a fix is for copying. */
export function FixOffer(props: { fix: Fix }): JSX.Element {
  return (
    <FixView fix={props.fix}>
      <CommandButton
        look="small"
        title={`Copy mended value: ${props.fix.title}`}
        run={() => copyText(props.fix.after, 'the mended value')}
      >
        Copy mended value
      </CommandButton>
    </FixView>
  );
}

export function JoinedFix(props: { row: number }): JSX.Element {
  const fixes = createQuery(
    () => [runInput(), props.row] as const,
    (question) => ask('calls', 'joinedFixes', ...question),
  );
  return (
    <For each={fixes.isCurrent() && fixes.value()} fallback={<FixStatus answer={fixes} />}>
      {(fix) => <FixOffer fix={fix} />}
    </For>
  );
}
