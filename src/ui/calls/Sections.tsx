import { createEffect, createSignal, For, lazy, Match, on, Show, Switch, type JSX } from 'solid-js';
import type { Block } from '../../worker/calls/blocks';
import type { Detail } from '../../worker/calls/detail';
import { Code } from '../editor/Code';
import { copyText } from '../parts/export';
import { Icon, IconButton } from '../parts/Icon';
import { Tabs } from '../parts/Tabs';
import { reveal } from './selection';

const Fragments = lazy(() => import('./Fragments'));
const FRAGMENTS = 'Fragments';

function BlockView(props: { block: Block }): JSX.Element {
  const { label, text, isJson, marks, span } = props.block;
  return (
    <div class="block">
      <div class="bar">
        <h3 class="label grow">{label}</h3>
        <IconButton icon="locate" label={`Show in the source: ${label}`} onClick={() => reveal(span)} />
        <IconButton icon="copy" label={`Copy: ${label}`} onClick={() => copyText(text, 'the text')} />
      </div>
      <Show when={text !== ''} fallback={<p class="hint">Empty text.</p>}>
        <Code label={label} text={text} isPlain={!isJson} marks={marks} />
      </Show>
    </div>
  );
}

/** A row's arguments, schemas, result and stream fragments, as tabs. */
export function Sections(props: { detail: Detail }): JSX.Element {
  const [chosen, setChosen] = createSignal<string>();
  const isMarked = ({ blocks }: Detail['sections'][number]): boolean =>
    blocks.some(({ marks }) => marks.some(({ severity }) => severity === 'error'));
  const titles = (): string[] => [
    ...props.detail.sections.map(({ title }) => title),
    ...(props.detail.fragments ? [FRAGMENTS] : []),
  ];
  const title = (): string => titles().find((one) => one === chosen()) ?? titles()[0] ?? '';
  const blocks = (): Block[] => props.detail.sections.find((section) => section.title === title())?.blocks ?? [];

  // Select the tab of the value that has an error.
  createEffect(
    on(
      () => props.detail,
      ({ row, sections }, before) => {
        const failing = sections.find((section) => section.title !== 'Schemas' && isMarked(section));
        if (failing && row !== before?.row) setChosen(failing.title);
      },
    ),
  );

  return (
    <>
      <div class="bar section-tabs">
        <Tabs
          label="Parts of the call"
          tabs={titles().map((id, i) => ({
            id,
            title: id,
            after: props.detail.sections[i] && isMarked(props.detail.sections[i]) && <Icon name="error" />,
          }))}
          selected={title()}
          onSelect={setChosen}
        />
      </div>
      <Switch fallback={<p class="hint">The paste has no {title().toLowerCase()} for this call.</p>}>
        <Match when={title() === FRAGMENTS && props.detail.fragments}>
          {(fragments) => <Fragments fragments={fragments()} />}
        </Match>
        <Match when={blocks().length > 0}>
          <For each={blocks()}>{(block) => <BlockView block={block} />}</For>
        </Match>
      </Switch>
    </>
  );
}
