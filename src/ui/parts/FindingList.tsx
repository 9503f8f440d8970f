import { createMemo, createSignal, Index, lazy, Show, type JSX } from 'solid-js';
import type { Span } from '../../core/json/passage';
import { count } from '../../core/text';
import type { FindingsView, FindingView, FixId } from '../../worker/findings';
import { provideCommands } from '../state/commands';
import { createQuery, type Query } from '../state/query';
import { FindingCard } from './FindingCard';
import type { FixOption } from './FixView';
import { Stepper } from './Stepper';

const FixView = lazy(() => import('./FixView'));

const PAGE_SIZE = 30;
/** Computing a fix validates a copy of the value, so only the first few are computed before the user asks. */
const MAX_PRELOADED_FIXES = 5;

/** A finding's index in the list, and the index of one of its places. */
export interface FindingSelection {
  index: number;
  place: number;
}

interface FindingListProps {
  view: FindingsView;
  selected: FindingSelection | undefined;
  onSelect: (selection: FindingSelection) => void;
  /** Without it, there is no "Show in schema" button. */
  onShowInSchema?: (span: Span) => void;
  loadFixes: (id: FixId) => Promise<FixOption[]>;
  /** What to do with the first few fixes before the user asks for them. */
  firstFixes: 'show' | 'preload' | 'skip';
}

/** The diffs of the fixes that the user asked for, or why there is none. */
function Fixes(props: { query: Query<FixOption[]> }): JSX.Element {
  const status = (): string => (props.query.isCurrent() ? 'No fix passes validation.' : 'Validating the fix…');
  return (
    <Index each={props.query.value()} fallback={<p class="muted">{props.query.error() ?? status()}</p>}>
      {(option) => <FixView option={option()} />}
    </Index>
  );
}

function FixAll(props: { list: FindingListProps }): JSX.Element {
  const [isOpen, setIsOpen] = createSignal(false);
  const fixes = createQuery(
    () => (isOpen() ? props.list.view : undefined),
    () => props.list.loadFixes('all'),
  );
  provideCommands(() => [{ title: 'Fix all at once', run: () => setIsOpen(true) }]);
  return (
    <div class="fix-all">
      <button class="button small" aria-expanded={isOpen()} onClick={() => setIsOpen(!isOpen())}>
        Fix all at once
      </button>
      <Show when={isOpen()}>
        <Fixes query={fixes} />
      </Show>
    </div>
  );
}

function FindingItem(props: { list: FindingListProps; finding: FindingView; index: number }): JSX.Element {
  const { list, index } = props;
  const isSelected = createMemo(() => list.selected?.index === index);
  const place = (): number => (list.selected?.index === index ? list.selected.place : 0);
  const placeCount = (): number => props.finding.places.length;
  const stepPlace = (direction: 1 | -1): void =>
    list.onSelect({ index, place: (place() + direction + placeCount()) % placeCount() });

  /** Undefined until the user opens or closes the fix. */
  const [isOpened, setIsOpened] = createSignal<boolean>();
  const isPreloaded = (): boolean => index < MAX_PRELOADED_FIXES && list.firstFixes !== 'skip';
  const fixes = createQuery(
    () => (props.finding.mayHaveFix && (isOpened() || isPreloaded()) ? props.finding : undefined),
    () => list.loadFixes(index),
  );
  const fixCount = (): number | undefined => fixes.value()?.length;
  const hasButton = (): boolean => props.finding.mayHaveFix && (fixCount() !== 0 || isOpened() === true);
  const isOpen = (): boolean => hasButton() && (isOpened() ?? (list.firstFixes === 'show' && fixCount() !== undefined));
  const toggle = (): boolean => setIsOpened(!isOpen());
  provideCommands(() =>
    isSelected() && hasButton() ? [{ title: 'Show or hide the fix', keys: ['x'], run: toggle }] : [],
  );

  return (
    <FindingCard
      finding={props.finding}
      isSelected={isSelected()}
      onSelect={placeCount() > 0 ? () => list.onSelect({ index, place: 0 }) : undefined}
      actions={
        <>
          <Show when={placeCount() > 1}>
            <span class="muted">
              {place() + 1} of {count(placeCount(), 'place')}
            </span>
            <Stepper noun="place" onStep={stepPlace} />
          </Show>
          <Show when={list.onShowInSchema && props.finding.schemaPlaces[0]}>
            {(span) => (
              <button class="button quiet small" onClick={() => list.onShowInSchema?.(span())}>
                Show in schema
              </button>
            )}
          </Show>
          <Show when={hasButton()}>
            <button class="button small" onClick={toggle} textContent={isOpen() ? 'Hide fix' : 'Fix'} />
          </Show>
        </>
      }
    >
      <Show when={isOpen()}>
        <Fixes query={fixes} />
      </Show>
    </FindingCard>
  );
}

/** Findings with their places and fixes. A long list grows on request. */
export function FindingList(props: FindingListProps): JSX.Element {
  const [size, setSize] = createSignal(PAGE_SIZE);
  const shown = createMemo(() => props.view.findings.slice(0, Math.max(size(), (props.selected?.index ?? 0) + 1)));
  const hiddenCount = (): number => props.view.findingCount - shown().length;

  return (
    <Show when={props.view.findingCount > 0}>
      <Show when={props.view.mayFixAll}>
        <FixAll list={props} />
      </Show>
      <ul class="findings" aria-label="Findings">
        <Index each={shown()}>
          {(finding, index) => <FindingItem list={props} finding={finding()} index={index} />}
        </Index>
        <Show when={hiddenCount() > 0}>
          <li class="finding-actions muted">
            <span class="grow">{count(hiddenCount(), 'more finding')}</span>
            <Show when={shown().length < props.view.findings.length}>
              <button class="button small" onClick={() => setSize(shown().length + 4 * PAGE_SIZE)}>
                Show more
              </button>
            </Show>
          </li>
        </Show>
      </ul>
    </Show>
  );
}
