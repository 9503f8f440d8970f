import { For, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import { ask } from '../engine';
import { pickFiles, readFiles } from '../parts/files';
import { Icon } from '../parts/Icon';
import { PasteZone } from '../parts/PasteZone';
import { SAMPLE_PAIR } from '../shell/samples';
import { openIfLink } from '../shell/import-sources';
import { formatShortcut } from '../state/commands';
import { createQuery } from '../state/query';
import { runInput, session, setSession } from '../state/session';
import { attempt } from '../state/toasts';
import { hasRun } from './comparison';
import { openRun, addPastedText, type DiffSide } from './add-input';

function RunSlot(props: { side: DiffSide }): JSX.Element {
  const index = (): number => session.diff[`run${props.side}`];
  let slot!: HTMLDivElement;

  async function openFiles(files: File[]): Promise<void> {
    const sources = await readFiles(files);
    openRun(props.side, sources);
  }

  return (
    <div ref={slot} data-slot={props.side}>
      <Show when={hasRun(index()) && session.runs[index()]}>
        {(run) => (
          <div class="drop-zone diff-ready">
            <Icon name="passed" />
            <span class="clip row-name">{run().name}</span>
            <span class="muted">{count(run().sources.length, 'source')}</span>
          </div>
        )}
      </Show>
      <Show when={!hasRun(index())}>
        <PasteZone
          label={`Paste the ${props.side === 'A' ? 'first' : 'second'} run`}
          draft={props.side}
          hint="Or drop it here."
          onText={(text) => openIfLink(text) || addPastedText(text, slot)}
          onOpen={() => pickFiles('many', openFiles)}
        >
          {props.side === 'A' ? 'A, before' : 'B, after'}
        </PasteZone>
      </Show>
    </div>
  );
}

/** Offers to compare a passing and a failing conversation of the only run. */
function WithinRunButton(): JSX.Element {
  const run = (): number | undefined => [session.diff.runA, session.diff.runB].find(hasRun);
  const choices = createQuery(
    () => (run() === undefined ? undefined : runInput(run())),
    (input) => ask('diff', 'conversationOptions', input, ''),
  ).value;
  function compare(): void {
    const [conversationA, conversationB] = choices()?.suggested ?? [];
    setSession('diff', { runA: run(), runB: run(), conversationA, conversationB });
  }
  return (
    <Show when={(choices()?.total ?? 0) > 1}>
      <button class="button primary" onClick={compare}>
        Compare two conversations of this run
      </button>{' '}
    </Show>
  );
}

/** What the pane shows until it has two runs. */
export function MissingRuns(): JSX.Element {
  return (
    <div class="welcome">
      <h2>See where two runs differ</h2>
      <p class="muted">
        Press {formatShortcut('Ctrl+V')} anywhere. The runs may come from different providers, and plain JSON works too.
      </p>
      <div class="diff-slots">
        <For each={['A', 'B'] as const}>{(side) => <RunSlot side={side} />}</For>
      </div>
      <WithinRunButton />
      <button class="button" onClick={() => attempt(SAMPLE_PAIR.run)}>
        Try a sample pair
      </button>
    </div>
  );
}
