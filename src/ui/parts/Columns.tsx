import { children, createComputed, createMemo, createSignal, For, on, Show, type JSX } from 'solid-js';
import { tryStorage } from '../try-storage';

const MIN_WIDTH = 0.12;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -0.02, ArrowRight: 0.02 };

/** Uses the defaults if storage is blocked or its value is invalid. */
function loadWidths(key: string, fallback: number[]): number[] {
  const widths = (tryStorage(() => localStorage.getItem(key)) ?? '').split(',').map(Number);
  return widths.length === fallback.length && widths.every((width) => width > 0) ? widths : fallback;
}

/** Columns with draggable dividers whose positions are saved. `widths` are fractions that add up to 1. */
export function Columns(props: { id: string; widths: number[]; children: JSX.Element }): JSX.Element {
  const key = createMemo(() => `callbench.columns.${props.id}`);
  const columns = children(() => props.children);
  const [widths, setWidths] = createSignal<number[]>([]);
  createComputed(on(key, (name) => setWidths(loadWidths(name, props.widths))));
  const positionOf = (divider: number): number =>
    widths().reduce((sum, width, at) => (at < divider ? sum + width : sum), 0);
  const tracks = (): string[] => widths().map((width) => `minmax(0, ${width * 100}fr)`);
  let frame!: HTMLDivElement;

  function move(divider: number, position: number): void {
    const [left, right] = widths().slice(divider - 1);
    if (left === undefined || right === undefined) return;
    const shift = Math.max(MIN_WIDTH - left, Math.min(position - positionOf(divider), right - MIN_WIDTH));
    setWidths(widths().toSpliced(divider - 1, 2, left + shift, right - shift));
    tryStorage(() => localStorage.setItem(key(), widths().join()));
  }

  return (
    <div ref={frame} class="columns" style={{ '--widths': tracks().join(' 1px ') }}>
      <For each={columns.toArray().filter(Boolean)}>
        {(column, index) => (
          <>
            <Show when={index() > 0}>
              <div
                class="divider"
                role="separator"
                aria-orientation="vertical"
                aria-label="Resize columns"
                aria-valuenow={Math.round(positionOf(index()) * 100)}
                tabindex="0"
                onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
                onPointerMove={(event) => {
                  if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
                  const { left, width } = frame.getBoundingClientRect();
                  move(index(), (event.clientX - left) / width);
                }}
                onKeyDown={({ key: pressed }) => {
                  const step = KEY_STEPS[pressed];
                  if (step) move(index(), positionOf(index()) + step);
                }}
              />
            </Show>
            {column}
          </>
        )}
      </For>
    </div>
  );
}
