import { createEffect, createMemo, Show, type JSX } from 'solid-js';
import type { Detail } from '../../worker/calls/detail';
import type { Overview } from '../../worker/calls/overview';
import { ask } from '../engine';
import { IconButton } from '../parts/Icon';
import { Menu, type MenuItem } from '../parts/Menu';
import { provideCommands } from '../shell/commands';
import { createAnswer } from '../state/answer';
import { fillPane } from '../state/edits';
import { runInput } from '../state/session';
import { attempt } from '../state/toasts';
import { Checks, Reasons } from './Checks';
import { Findings } from './Findings';
import { RunContents } from './RunContents';
import { Sections } from './Sections';
import { isRevealDue, reveal, selectedRow, selectFinding, stepFinding } from './selection';

const COPY_PANES = {
  call: ['arguments', 'result', 'format'],
  builtin: ['format'],
  answer: ['result', 'format'],
  result: ['result'],
} as const;

function copyActions({ kind, row }: Detail): MenuItem[] {
  return (kind ? COPY_PANES[kind] : []).map((pane) => ({
    title: `Edit a copy in ${pane[0]!.toUpperCase()}${pane.slice(1)}`,
    run: async () => fillPane(pane, (await ask('calls', 'copies', runInput(), row))[pane]!),
  }));
}

export function CallDetail(props: { overview: Overview }): JSX.Element {
  const row = createMemo(selectedRow);
  const detail = createAnswer(
    () => (row() === undefined ? undefined : { run: runInput(), row: row()! }),
    (question) => ask('calls', 'detail', question.run, question.row),
  );

  createEffect(() => {
    const shown = detail.value();
    if (!shown || !detail.isCurrent() || !isRevealDue()) return;
    const [first] = shown.findings;
    if (first?.span && first.severity !== 'note') selectFinding(first);
    else reveal(shown.span);
  });

  provideCommands(() => [
    { title: 'Next finding', keys: ['n', 'F8'], run: () => stepFinding(1) },
    { title: 'Previous finding', keys: ['p', 'Shift+F8'], run: () => stepFinding(-1) },
    ...(detail.value() ? copyActions(detail.value()!) : []),
  ]);

  return (
    <section class="column" aria-label="Details">
      <Show when={detail.value()} fallback={<p class="hint">{detail.error()}</p>}>
        {(shown) => (
          <>
            <div class="bar">
              <h2 class="grow clip" title={shown().name}>
                {shown().name} <code class="muted">{shown().id}</code>
              </h2>
              <Show when={shown().kind}>
                <Menu label="Edit a copy" items={copyActions(shown())} />
              </Show>
              <IconButton icon="up" label="Previous finding (p)" onClick={() => attempt(() => stepFinding(-1))} />
              <IconButton icon="down" label="Next finding (n)" onClick={() => attempt(() => stepFinding(1))} />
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
