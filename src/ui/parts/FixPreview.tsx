import { diffWordsWithSpace, type ChangeObject } from 'diff';
import { createMemo, For, type JSX } from 'solid-js';
import type { Fix } from '../../core/rules/finding';

const CONTEXT = 80;
const LONGEST_CHANGE = 2000;
const TIME_LIMIT_MS = 200;

function elide(text: string, keptAtStart: number, keptAtEnd: number): string {
  if (text.length <= keptAtStart + keptAtEnd + CONTEXT) return text;
  return `${text.slice(0, keptAtStart)} … ${text.slice(text.length - keptAtEnd)}`;
}

function changesOf({ before, after }: Fix): Pick<ChangeObject<string>, 'value' | 'added' | 'removed'>[] {
  // Most fixes touch a few characters of a long text, so the equal ends are kept from the diff library.
  let head = 0;
  while (head < before.length && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [old, mended] = [before, after].map((text) =>
    text.slice(Math.max(head - 3 * CONTEXT, 0), text.length - Math.max(tail - 3 * CONTEXT, 0)),
  ) as [string, string];
  return (
    diffWordsWithSpace(old, mended, { timeout: TIME_LIMIT_MS }) ?? [
      { value: old, added: false, removed: true },
      { value: mended, added: true, removed: false },
    ]
  );
}

/** A repair as a diff, with long unchanged stretches left out. */
export default function FixPreview(props: { fix: Fix }): JSX.Element {
  const changes = createMemo(() => changesOf(props.fix));
  return (
    <pre class="code fix-preview">
      <For each={changes()}>
        {({ value, added, removed }, index) => {
          if (added) return <ins>{elide(value, LONGEST_CHANGE, CONTEXT)}</ins>;
          if (removed) return <del>{elide(value, LONGEST_CHANGE, CONTEXT)}</del>;
          return elide(value, index() === 0 ? 0 : CONTEXT, index() === changes().length - 1 ? 0 : CONTEXT);
        }}
      </For>
    </pre>
  );
}
