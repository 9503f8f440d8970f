import { batch, createComputed, createMemo, createSignal, on, Show, type JSX } from 'solid-js';
import type { TreeMatch, TreeRow } from '../../core/panes/tree';
import { formatNumber } from '../../core/text';
import { ask, type TextInput } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { copyText } from '../parts/export';
import { Failure } from '../parts/Failure';
import { SearchField } from '../parts/fields';
import { Icon, IconButton } from '../parts/Icon';
import { Stepper } from '../parts/Stepper';
import { VirtualList } from '../parts/VirtualList';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { attempt, notify } from '../state/toasts';

const ROW_HEIGHT = 22;
const MAX_INDENT = 24;

function Row(props: { row: TreeRow; onToggle: () => void }): JSX.Element {
  return (
    <>
      <span
        class="tree-toggle"
        style={{ 'margin-left': `${Math.min(props.row.depth, MAX_INDENT) * 14}px` }}
        onClick={(event) => {
          event.stopPropagation();
          props.onToggle();
        }}
      >
        <Show when={props.row.isOpen !== undefined}>
          <Icon name={props.row.isOpen ? 'down' : 'right'} />
        </Show>
      </span>
      <Show when={props.row.label}>
        <span
          class="clip tree-label"
          classList={{ 'token-key': props.row.kind !== 'range' }}
          textContent={props.row.label}
        />
      </Show>
      <span class={`grow clip token-${props.row.kind}`} title={props.row.preview} textContent={props.row.preview} />
    </>
  );
}

const describeMatch = ({ index, count, hasMore }: TreeMatch): string =>
  `${formatNumber(index + 1)} of ${formatNumber(count)}${hasMore ? '+' : ''}`;

/** The worker keeps the tree, and sends only the visible rows to the page. */
export function TreeView(props: { input: TextInput; expandsNested: boolean }): JSX.Element {
  const input = createMemo(() => props.input);
  const tree = createMemo(() => [input(), props.expandsNested] as const);
  const [visible, setVisible] = createSignal<number[]>([]);
  const [selected, setSelected] = createSignal(0);
  const [changes, setChanges] = createSignal(0);
  const shown = createQuery(
    () => ({ tree: tree(), positions: [...visible(), selected()], changes: changes() }),
    (args) => ask('format', 'treeRows', ...args.tree, args.positions),
  );
  const rowAt = (position: number): TreeRow | undefined => shown.value()?.rows.get(position);

  /** Selects a row and reloads the visible rows, because some have opened or closed. */
  function moveTo(position: number): void {
    setSelected(position);
    setChanges((count) => count + 1);
  }

  const [query, setQuery] = createSignal('');
  const [nth, setNth] = createSignal(0);
  const match = createQuery(
    () => (query() ? ([...tree(), query(), nth()] as const) : undefined),
    (args) => ask('format', 'find', ...args),
  );
  const stepMatch = (direction: 1 | -1): number => setNth(nth() + direction);
  createComputed(on(tree, () => setSelected(0)));
  createComputed(on(match.value, (found) => found && moveTo(found.position)));

  const setOpen = (position: number, isOpen: boolean): void =>
    attempt(async () => moveTo(await ask('format', 'setOpen', ...tree(), position, isOpen)));
  function toggle(position: number): void {
    const isOpen = rowAt(position)?.isOpen;
    if (isOpen === undefined) setSelected(position);
    else setOpen(position, !isOpen);
  }
  async function openAll(): Promise<void> {
    if (!(await ask('format', 'openAll', ...tree())))
      notify({ text: 'This tree is large, so only its top was opened.' });
    moveTo(0);
  }
  async function closeAll(): Promise<void> {
    await ask('format', 'closeAll', ...tree());
    moveTo(0);
  }
  async function copyPointer(): Promise<void> {
    const position = selected();
    const { rows } = await ask('format', 'treeRows', ...tree(), [position]);
    await copyText(rows.get(position)?.pointer ?? '', 'the pointer');
  }
  const copyValue = async (): Promise<void> =>
    copyText(await ask('format', 'valueAt', ...tree(), selected()), 'the value');

  provideCommands(() => [
    { title: 'Expand all rows', run: openAll },
    { title: 'Collapse all rows', run: closeAll },
  ]);

  return (
    <div class="tree" data-testid="format-tree" data-rows={shown.isCurrent() ? shown.value()?.size : undefined}>
      <div class="bar">
        <SearchField
          label="Search keys and values"
          onInput={(text) => batch(() => (setNth(0), setQuery(text)))}
          onEnter={stepMatch}
        />
        <span class="muted" role="status">
          <Show when={match.value()} fallback={query() && match.isCurrent() && 'No match'}>
            {(found) => <>{describeMatch(found())}</>}
          </Show>
        </span>
        <Stepper noun="match" disabled={!match.value()} onStep={stepMatch} />
        <IconButton icon="plus" label="Expand all" onClick={openAll} />
        <IconButton icon="minus" label="Collapse all" onClick={closeAll} />
      </div>
      <Show
        when={shown.value()}
        fallback={
          <div class="grow">
            <Failure queries={[shown]} />
          </div>
        }
      >
        {(value) => (
          <VirtualList
            label="JSON tree"
            count={value().size}
            rowHeight={ROW_HEIGHT}
            selected={selected() < value().size ? selected() : -1}
            onSelect={setSelected}
            onVisible={setVisible}
            treeItem={rowAt}
            onKeyDown={(event) => {
              if (event.key === 'Enter' || event.key === ' ') toggle(selected());
              else if (event.key === 'ArrowRight' || event.key === 'ArrowLeft')
                setOpen(selected(), event.key === 'ArrowRight');
              else return;
              event.preventDefault();
            }}
          >
            {(position) => (
              <Show when={rowAt(position)}>{(row) => <Row row={row()} onToggle={() => toggle(position)} />}</Show>
            )}
          </VirtualList>
        )}
      </Show>
      <div class="bar foot-bar">
        <code class="grow clip muted" data-testid="tree-pointer">
          {rowAt(selected())?.pointer === '' ? '(root)' : rowAt(selected())?.pointer}
        </code>
        <CommandButton look="small" title="Copy pointer" keys={['c']} run={copyPointer} />
        <CommandButton look="small" title="Copy value" keys={['v']} run={copyValue} />
      </div>
    </div>
  );
}
