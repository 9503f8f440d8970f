import './fix.css';
import { diffArrays } from 'diff';
import { createMemo, For, type JSX } from 'solid-js';
import type { Fix } from '../../core/rules/finding';

const CONTEXT = 80;
const LONGEST_CHANGE = 2000;
const TIME_LIMIT_MS = 200;
/** A short string is one token, so that `"5"` to `5` reads as a new value and not as two struck-out quotes. */
const TOKEN = /"[\w.-]{1,24}"|[\p{L}\p{N}_]+|\s+|./gsu;

function elide(text: string, keptAtStart: number, keptAtEnd: number): string {
  if (text.length <= keptAtStart + keptAtEnd + CONTEXT) return text;
  return `${text.slice(0, keptAtStart)} … ${text.slice(text.length - keptAtEnd)}`;
}

function changesOf({ before, after }: Fix): { value: string[]; added: boolean; removed: boolean }[] {
  // Most fixes touch a few characters of a long text, so the equal ends are kept from the diff library.
  let head = 0;
  while (head < before.length && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const tokensOf = (text: string): string[] =>
    text.slice(Math.max(head - 3 * CONTEXT, 0), text.length - Math.max(tail - 3 * CONTEXT, 0)).match(TOKEN) ?? [];
  const [old, mended] = [tokensOf(before), tokensOf(after)];
  return (
    diffArrays(old, mended, { timeout: TIME_LIMIT_MS }) ?? [
      { value: old, added: false, removed: true },
      { value: mended, added: true, removed: false },
    ]
  );
}

/** A repair's title and diff, with long unchanged stretches left out. `children` is the button that takes it up. */
export function FixView(props: { fix: Fix; children: JSX.Element }): JSX.Element {
  const changes = createMemo(() => changesOf(props.fix));
  return (
    <div class="fix">
      <div class="fix-head">
        <span class="grow">{props.fix.title}</span>
        {props.children}
      </div>
      <pre class="code fix-preview">
        <For each={changes()}>
          {({ value, added, removed }, index) => {
            const text = value.join('');
            if (added) return <ins>{elide(text, LONGEST_CHANGE, CONTEXT)}</ins>;
            if (removed) return <del>{elide(text, LONGEST_CHANGE, CONTEXT)}</del>;
            return elide(text, index() === 0 ? 0 : CONTEXT, index() === changes().length - 1 ? 0 : CONTEXT);
          }}
        </For>
      </pre>
    </div>
  );
}
