import './fix.css';
import { diffArrays } from 'diff';
import { createMemo, For, Show, type JSX } from 'solid-js';
import type { Fix } from '../../core/rules/finding';
import { CommandButton } from './CommandButton';

/** A fix, with the button that applies or copies it. */
export interface FixOption extends Fix {
  action: string;
  run: () => unknown;
  /** True when the text has changed since the fix was computed. */
  isStale?: () => boolean;
  /** `before` and `after` hold only the start of the change. */
  isTruncated?: boolean;
}

const CONTEXT = 80;
const MAX_CHANGE_LENGTH = 2000;
const TIME_LIMIT_MS = 200;
/** A short string is one token, so that `"5"` to `5` is shown as a new value and not as two deleted quotes. */
const TOKEN = /"[\w.-]{1,24}"|[\p{L}\p{N}_]+|\s+|./gsu;

function elide(text: string, keptAtStart: number, keptAtEnd: number): string {
  if (text.length <= keptAtStart + keptAtEnd + CONTEXT) return text;
  return `${text.slice(0, keptAtStart)} … ${text.slice(text.length - keptAtEnd)}`;
}

function changesOf({ before, after }: Fix): { value: string[]; added: boolean; removed: boolean }[] {
  // A fix usually changes a few characters of a long text, so the equal ends are not passed to the diff library.
  let head = 0;
  while (head < before.length && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const tokensOf = (text: string): string[] =>
    text.slice(Math.max(head - 3 * CONTEXT, 0), text.length - Math.max(tail - 3 * CONTEXT, 0)).match(TOKEN) ?? [];
  const [original, fixed] = [tokensOf(before), tokensOf(after)];
  return (
    diffArrays(original, fixed, { timeout: TIME_LIMIT_MS }) ?? [
      { value: original, added: false, removed: true },
      { value: fixed, added: true, removed: false },
    ]
  );
}

/** A fix's title, button and diff. Long unchanged parts are left out. */
export default function FixView(props: { option: FixOption }): JSX.Element {
  const changes = createMemo(() => changesOf(props.option));
  return (
    <div class="fix">
      <div class="fix-head">
        <span class="grow">{props.option.title}</span>
        <CommandButton
          look="small"
          title={`${props.option.action}: ${props.option.title}`}
          disabled={props.option.isStale?.()}
          run={() => props.option.run()}
        >
          {props.option.action}
        </CommandButton>
      </div>
      <pre class="code fix-preview">
        <For each={changes()}>
          {({ value, added, removed }, index) => {
            const text = value.join('');
            if (added) return <ins>{elide(text, MAX_CHANGE_LENGTH, CONTEXT)}</ins>;
            if (removed) return <del>{elide(text, MAX_CHANGE_LENGTH, CONTEXT)}</del>;
            return elide(text, index() === 0 ? 0 : CONTEXT, index() === changes().length - 1 ? 0 : CONTEXT);
          }}
        </For>
      </pre>
      <Show when={props.option.isTruncated}>
        <p class="hint">This is the start of a long change.</p>
      </Show>
    </div>
  );
}
