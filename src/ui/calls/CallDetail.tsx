import { createEffect, createMemo, createSignal, lazy, Show, type JSX } from 'solid-js';
import type { Copies } from '../../core/panes/copies';
import { capitalize } from '../../core/text';
import type { Detail } from '../../worker/calls/detail';
import type { Overview } from '../../worker/calls/overview';
import { RUN_ROW } from '../../core/session/row-id';
import type { FindingView } from '../../worker/findings';
import { ask } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { Failure } from '../parts/Failure';
import { Menu, type MenuItem } from '../parts/Menu';
import { stepCommands, Stepper } from '../parts/Stepper';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { fillPane } from '../state/edits';
import { overview } from '../state/overview';
import { runInput } from '../state/session';
import { Checks, Reasons, ToolOutcome } from './Checks';
import { ConversationDetail } from './ConversationDetail';
import { RowFindings } from './RowFindings';
import { Sections } from './Sections';
import { firstShownSource, isRevealDue, scrollSource, selectedRow, selectFinding, stepFinding } from './selection';

const SummaryView = lazy(() => import('../summary/SummaryView'));
const ReplayDialog = lazy(() => import('../replay/ReplayDialog'));

const COPY_PANES = {
  call: ['arguments', 'result', 'format'],
  builtin: ['format'],
  answer: ['result', 'format'],
  result: ['result'],
} as const;

function copyActions(detail: Detail | undefined): MenuItem[] {
  if (!detail?.kind) return [];
  const load = (): Promise<Copies> => ask('calls', 'copies', runInput(), detail.row);
  const actions = COPY_PANES[detail.kind].map((pane) => ({
    title: `Edit a copy in ${capitalize(pane)}`,
    run: async () => fillPane(pane, (await load())[pane] ?? {}),
  }));
  const received = {
    title: 'Edit a copy of what the server received',
    run: async () => fillPane('arguments', (await load()).received ?? {}),
  };
  return detail.hasChangedArguments ? actions.toSpliced(1, 0, received) : actions;
}

export function CallDetail(props: { overview: Overview }): JSX.Element {
  const row = createMemo(selectedRow);
  const [replayed, setReplayed] = createSignal<Detail>();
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
    const isNew = ({ severity, places: [place] }: FindingView): boolean =>
      severity !== 'note' && place !== undefined && (shown.kind !== undefined || place.source >= firstShownSource());
    const index = shown.findings.findIndex(isNew);
    if (index === -1) scrollSource(shown.span);
    else selectFinding({ row: shown.row, index, place: 0 }, shown.findings[index]?.places[0]);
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
              <Show when={shown().kind === 'call'}>
                <CommandButton
                  look="quiet"
                  title="Replay: copy as tools/call, Inspector or curl"
                  hint="Copy as a tools/call message, an Inspector command or a curl command"
                  run={() => setReplayed(shown())}
                >
                  Replay
                </CommandButton>
              </Show>
              <Show when={shown().kind}>
                <Menu label="Edit a copy" items={copyActions(shown())} />
              </Show>
              <Stepper noun="finding" onStep={stepFinding} hasKeys />
            </div>
            <div class="scroll">
              <Checks checks={shown().checks} />
              <ToolOutcome detail={shown()} />
              <Show when={shown().conversation}>{(view) => <ConversationDetail view={view()} />}</Show>
              <Show when={shown().row !== RUN_ROW && shown()} keyed>
                {(current) => <RowFindings detail={current} />}
              </Show>
              <Reasons checks={shown().checks} />
              <Show when={shown().row === RUN_ROW}>
                <SummaryView overview={props.overview} detail={shown()} />
              </Show>
              <Show when={shown().kind}>
                <Sections detail={shown()} />
              </Show>
            </div>
          </>
        )}
      </Show>
      <Show when={replayed()} keyed>
        {(call) => <ReplayDialog row={call.row} name={call.name} onClose={() => setReplayed(undefined)} />}
      </Show>
    </section>
  );
}
