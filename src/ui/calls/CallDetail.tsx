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
import { RowFindings } from './RowFindings';
import { Sections } from './Sections';
import { isRevealDue, reveal, selectedRow, selectFinding, stepFinding } from './selection';

const RunContents = lazy(() => import('./RunContents'));

const COPY_PANES = {
  call: ['arguments', 'result', 'format'],
  builtin: ['format'],
  answer: ['result', 'format'],
  result: ['result'],
} as const;

function copyActions(detail: Detail | undefined): MenuItem[] {
  if (!detail?.kind) return [];
  return COPY_PANES[detail.kind].map((pane) => ({
    title: `Edit a copy in ${capitalize(pane)}`,
    run: async () => fillPane(pane, (await ask('calls', 'copies', runInput(), detail.row))[pane] ?? {}),
  }));
}

export function CallDetail(props: { overview: Overview }): JSX.Element {
  const row = createMemo(selectedRow);
  const detail = createQuery(
    () => {
      const index = row();
      return index === undefined ? undefined : { run: runInput(), row: index };
    },
    (request) => ask('calls', 'detail', request.run, request.row),
  );

  createEffect(() => {
    const shown = detail.value();
    if (!shown || !detail.isCurrent() || !overview.isCurrent() || !isRevealDue()) return;
    const [first] = shown.findings;
    if (first?.places[0] && first.severity !== 'note')
      selectFinding({ row: shown.row, index: 0, place: 0 }, first.places[0]);
    else reveal(shown.span);
  });

  provideCommands(() => [...stepCommands('finding', stepFinding), ...copyActions(detail.value())]);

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
              <Show when={shown()} keyed>
                {(current) => <RowFindings detail={current} />}
              </Show>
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
