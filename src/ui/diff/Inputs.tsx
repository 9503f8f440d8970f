import { batch, createEffect, createSignal, For, Index, onCleanup, Show, type JSX } from 'solid-js';
import { count } from '../../core/words';
import { Editor } from '../editor/Editor';
import { Icon } from '../parts/Icon';
import { forThisKeyboard } from '../shell/commands';
import { readFile } from '../shell/intake';
import { SAMPLE_PAIR } from '../shell/samples';
import { session, setSession } from '../state/session';
import { attempt } from '../state/toasts';
import { hasRun } from './comparison';
import { openRun, take, type Side } from './intake';

/** An editor takes longer to show more than this than the worker takes to compare it. */
const SLOW_TO_SHOW = 50_000;

export function RunChoice(props: { side: Side }): JSX.Element {
  const chosen = (): number => session.diff[`run${props.side}`];
  return (
    <select
      aria-label={`Run to compare as ${props.side}`}
      onChange={(event) => setSession('diff', `run${props.side}`, Number(event.currentTarget.value))}
    >
      <Index each={session.runs}>
        {(run, index) => (
          <option value={index} selected={index === chosen()}>
            {run().name}
          </option>
        )}
      </Index>
      <option value={session.runs.length} selected={chosen() >= session.runs.length}>
        New run…
      </option>
    </select>
  );
}

export function ValueEditor(props: { side: Side; isComparing: boolean }): JSX.Element {
  const text = (): string => session.diff[`value${props.side}`];
  const [shown, setShown] = createSignal('');
  // A long text from elsewhere waits until the result is on screen. Until then the editor takes no input.
  createEffect(() => {
    const next = text();
    if (next.length < SLOW_TO_SHOW) setShown(next);
    else if (!props.isComparing) {
      const timer = setTimeout(() => setShown(next), 50);
      onCleanup(() => clearTimeout(timer));
    }
  });
  const type = (typed: string): void =>
    batch(() => {
      setShown(typed);
      setSession('diff', `value${props.side}`, typed);
    });

  return (
    <section class="column" aria-label={`Value ${props.side}`} data-side={props.side} inert={shown() !== text()}>
      <div class="bar">
        <h2>{props.side}</h2>
        <span class="muted">{props.side === 'A' ? 'before' : 'after'}</span>
      </div>
      <Editor label={`Value ${props.side}`} placeholder="Paste any JSON" text={shown()} onInput={type} />
    </section>
  );
}

function RunSlot(props: { side: Side }): JSX.Element {
  const index = (): number => session.diff[`run${props.side}`];
  const wanted = (): string => `Paste the ${props.side === 'A' ? 'first' : 'second'} run`;
  let zone!: HTMLDivElement;
  let picker!: HTMLInputElement;

  async function openFiles(files: File[]): Promise<void> {
    const sources = await Promise.all(files.map(async (file) => ({ name: file.name, text: await readFile(file) })));
    if (sources.length > 0) openRun(props.side, sources);
  }

  return (
    <div ref={zone} class="drop-zone" data-side={props.side}>
      <Show
        when={!hasRun(index())}
        fallback={
          <div class="diff-ready">
            <Icon name="passed" />
            <span class="clip row-name">{session.runs[index()]!.name}</span>
            <span class="muted">{count(session.runs[index()]!.sources.length, 'source')}</span>
          </div>
        }
      >
        <textarea
          aria-label={wanted()}
          placeholder={`${wanted()} here, or drop it.`}
          onPaste={(event) => {
            const text = event.clipboardData?.getData('text/plain');
            if (!text) return;
            event.preventDefault();
            attempt(() => take(text, zone));
          }}
          onInput={(event) => event.isComposing || attempt(() => take(event.target.value, zone))}
        />
      </Show>
      <div class="bar">
        <h3 class="grow">{props.side}</h3>
        <button class="button" hidden={hasRun(index())} onClick={() => picker.click()}>
          Open files
        </button>
        <input ref={picker} type="file" multiple hidden onChange={() => attempt(() => openFiles([...picker.files!]))} />
      </div>
    </div>
  );
}

/** What the pane shows until it has two runs. */
export function MissingRuns(): JSX.Element {
  return (
    <div class="welcome">
      <h2>See where two runs parted</h2>
      <p class="muted">
        Press {forThisKeyboard('Ctrl+V')} anywhere. The runs may come from different providers, and plain JSON works
        too.
      </p>
      <div class="diff-slots">
        <For each={['A', 'B'] as const}>{(side) => <RunSlot side={side} />}</For>
      </div>
      <button class="button" onClick={() => attempt(SAMPLE_PAIR.run)}>
        Try a sample pair
      </button>
    </div>
  );
}
