import { createEffect, createMemo, lazy, Show, type JSX } from 'solid-js';
import { capitalize } from '../../core/text';
import type { Detail } from '../../worker/calls/detail';
import type { Overview } from '../../worker/calls/overview';
import { ask } from '../engine';
import { Failure } from '../parts/Failure';
import { Menu, type MenuItem } from '../parts/Menu';
import { stepCommands, Stepper } from '../parts/Stepper';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { fillPane } from '../state/edits';
import { overview } from '../state/overview';
import { runInput } from '../state/session';
import { Checks, Reasons } from './Checks';
import { Findings } from './Findings';
import { Sections } from './Sections';
import { isRevealDue, reveal, selectedRow, selectFinding, stepFinding } from './selection';

const RunContents = lazy(() => import('./RunContents'));

const COPY_PANES = {
  call: ['arguments', 'result', 'format'],
  builtin: ['format'],
  answer: ['result', 'format'],
  result: ['result'],
} as const;

function copyActions({ kind, row }: Detail): MenuItem[] {
  return (kind ? COPY_PANES[kind] : []).map((pane) => ({
    title: `Edit a copy in ${capitalize(pane)}`,
    run: async () => fillPane(pane, (await ask('calls', 'copies', runInput(), row))[pane]!),
  }));
}

export function CallDetail(props: { overview: Overview }): JSX.Element {
  const row = createMemo(selectedRow);
  const detail = createQuery(
    () => (row() === undefined ? undefined : { run: runInput(), row: row()! }),
    (question) => ask('calls', 'detail', question.run, question.row),
  );

  createEffect(() => {
    const shown = detail.value();
    if (!shown || !detail.isCurrent() || !overview.isCurrent() || !isRevealDue()) return;
    const [first] = shown.findings;
    if (first?.span && first.severity !== 'note') selectFinding(first);
    else reveal(shown.span);
  });

  provideCommands(() => [
    ...stepCommands('finding', stepFinding),
    ...(detail.value() ? copyActions(detail.value()!) : []),
  ]);

  return (
    <section class="column call-detail" aria-label="Details">
      <Show when={detail.value()} fallback={<Failure queries={[detail]} />}>
        {(shown) => (
          <>
            <div class="bar">
              <h2 class="grow clip" title={shown().name}>
                {shown().name} <code class="muted">{shown().id && `id ${shown().id}`}</code>
              </h2>
              <Show when={shown().kind}>
                <Menu label="Edit a copy" items={copyActions(shown())} />
              </Show>
              <Stepper noun="finding" onStep={stepFinding} hasKeys />
            </div>
            <div class="scroll">
              <Checks checks={shown().checks} />
              <Findings detail={shown()} />
              <Reasons checks={shown().checks} />
              <Show when={shown().kind} fallback={<RunContents overview={props.overview} />}>
                <Sections detail={shown()} />
              </Show>
            </div>
          </>
        )}
      </Show>
    </section>
  );
}
