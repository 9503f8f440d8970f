import { createEffect, createSignal, type JSX } from 'solid-js';
import type { Range } from '../../core/json/passage';
import type { Layout } from '../../core/panes/format';
import type { Page } from '../../core/panes/pages';
import { PageView } from '../editor/PageView';
import { ask, type TextInput } from '../engine';
import { createQuery } from '../state/query';

/** What an output was made from. */
export type OutputRequest = readonly [input: TextInput, layout: Layout, expandsNested: boolean];

interface Target {
  index: number;
  focus?: Range;
}

/** Outside the component, so that the place is kept while another pane is open. */
let lastPlace: { firstPage: Page; target?: Target } | undefined;

/** An output that stays in the worker, because copying all of it would block the page. */
export function LongOutput(props: { request: OutputRequest; firstPage: Page }): JSX.Element {
  const { firstPage } = props;
  const isSameOutput = lastPlace?.firstPage.text === firstPage.text && lastPlace.firstPage.count === firstPage.count;
  const [target, setTarget] = createSignal(isSameOutput ? lastPlace?.target : undefined);
  createEffect(() => (lastPlace = { firstPage, target: target() }));
  const shown = createQuery(target, async ({ index, focus }) => ({
    page: await ask('format', 'outputPage', ...props.request, index),
    focus,
  })).value;

  async function find(needle: string, from: number): Promise<boolean> {
    const found = await ask('format', 'findInOutput', ...props.request, needle, from);
    if (found) setTarget(found);
    return found !== undefined;
  }

  return (
    <PageView
      label="Output"
      page={shown()?.page ?? firstPage}
      focus={shown()?.focus}
      onPage={(index) => setTarget({ index })}
      onFind={find}
    />
  );
}
