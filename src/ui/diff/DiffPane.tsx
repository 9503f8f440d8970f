import './diff.css';
import { For, Match, Show, Switch, type JSX } from 'solid-js';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { Columns } from '../parts/Columns';
import { CommandButton } from '../parts/CommandButton';
import { copyText, download } from '../parts/export';
import { Failure } from '../parts/Failure';
import { IconButton } from '../parts/Icon';
import { Tabs } from '../parts/Tabs';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { session, setSession } from '../state/session';
import { createComparison, swapSides, type Comparison } from './comparison';
import { EntryDetail } from './EntryDetail';
import { FilterBar } from './FilterBar';
import { MissingRuns } from './MissingRuns';
import { createNavigation } from './navigation';
import { PairList } from './PairList';
import { createPairSelection } from './pairs';
import { RunChoice } from './RunChoice';
import { EntryList } from './EntryList';
import { ValueEditor } from './ValueEditor';

const MODES = [
  { id: 'runs', title: 'Runs' },
  { id: 'values', title: 'Values' },
] as const;

const copyPatch = async (inputs: Comparison): Promise<void> =>
  copyText(await ask('diff', 'patch', ...inputs), 'the JSON Patch');
const exportReport = async (inputs: Comparison): Promise<void> =>
  download('callbench-diff.json', await ask('diff', 'report', ...inputs));

export default function DiffPane(): JSX.Element {
  const comparison = createComparison();
  const answer = createQuery(comparison, (inputs) => ask('diff', 'overview', ...inputs));
  const pairs = createPairSelection(comparison, answer);
  const opened = createQuery(pairs.opened, (inputs) => ask('diff', 'overview', ...inputs));
  const navigation = createNavigation(pairs.opened, opened);
  const isRuns = (): boolean => session.diff.compares === 'runs';
  const overview = (): DiffOverview | undefined =>
    answer.value()?.compares === session.diff.compares ? answer.value() : undefined;
  const isComparing = (): boolean =>
    comparison() !== undefined &&
    !(answer.isCurrent() && (answer.error() ?? (opened.isCurrent() && navigation.outline.isCurrent())));
  /** The overview, but only when it and the visible lines match the current input. */
  const settled = (): DiffOverview | undefined => (isComparing() ? undefined : overview());

  provideCommands(() => [{ title: 'Swap A and B', run: swapSides }]);

  const Entries = (): JSX.Element => (
    <Show
      when={overview() && opened.value()?.pairCount === undefined && opened.value()}
      fallback={<section class="column list-column" />}
    >
      {(value) => <EntryList overview={value()} navigation={navigation} />}
    </Show>
  );

  const Result = (): JSX.Element => (
    <section class="column diff-detail" aria-label="Differences">
      <Switch fallback={<p class="hint">{settled() ? 'These runs contain nothing to compare.' : 'Comparing…'}</p>}>
        <Match when={!comparison()}>
          <p class="hint">Paste a value on each side. Key order and number notation are ignored.</p>
        </Match>
        <Match when={answer.error() ?? opened.error() ?? navigation.outline.error()}>
          <Failure queries={[answer, opened, navigation.outline]} />
        </Match>
        <Match when={overview() && opened.value()?.pairCount === undefined && navigation.outline.value()}>
          {(outline) => <EntryDetail outline={outline()} navigation={navigation} />}
        </Match>
      </Switch>
    </section>
  );

  return (
    <>
      <div class="bar pane-bar wraps diff-top">
        <Tabs
          label="Compare"
          look="pills"
          tabs={MODES}
          selected={session.diff.compares}
          onSelect={(mode) => setSession('diff', 'compares', mode)}
        />
        <span class="diff-sides">
          <Show when={isRuns()}>
            <RunChoice side="A" />
          </Show>
          <IconButton icon="swap" label="Swap A and B" onClick={swapSides} />
          <Show when={isRuns()}>
            <RunChoice side="B" />
          </Show>
        </span>
        <div
          class="summary grow"
          role="status"
          data-testid="diff-summary"
          data-changes={settled()?.changes}
          data-hidden={settled()?.hidden}
        >
          {overview()?.summary ?? (comparison() && !answer.error() ? 'Comparing…' : 'Nothing compared yet')}
        </div>
        <Show when={overview() && comparison()}>
          {(inputs) => (
            <span>
              <Show when={!isRuns()}>
                <CommandButton look="quiet" title="Copy JSON Patch" run={() => copyPatch(inputs())} />
              </Show>
              <CommandButton look="quiet" title="Export report" run={() => exportReport(inputs())} />
            </span>
          )}
        </Show>
      </div>
      <Show when={overview()?.caveats.length}>
        <ul class="diff-notice" tabindex="0" aria-label="Not compared">
          <For each={overview()?.caveats}>{(caveat) => <li>{caveat}</li>}</For>
        </ul>
      </Show>
      <Switch fallback={<MissingRuns />}>
        <Match when={!isRuns()}>
          <Columns id="diff-values" widths={[0.26, 0.26, 0.48]}>
            <ValueEditor side="A" isComparing={isComparing()} />
            <ValueEditor side="B" isComparing={isComparing()} />
            <Result />
          </Columns>
        </Match>
        <Match when={comparison() && overview()?.pairCount !== undefined}>
          <Columns id="diff-pairs" widths={[0.34, 0.28, 0.38]}>
            <PairList inputs={comparison()} overview={overview()} selection={pairs} />
            <Entries />
            <Result />
          </Columns>
        </Match>
        <Match when={comparison()}>
          <Columns id="diff-runs" widths={[0.4, 0.6]}>
            <Entries />
            <Result />
          </Columns>
        </Match>
      </Switch>
      <Show when={comparison()}>
        <FilterBar overview={overview()} />
      </Show>
    </>
  );
}
