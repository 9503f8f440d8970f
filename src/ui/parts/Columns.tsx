import { children, createSignal, For, Show, type JSX } from 'solid-js';

const MIN_WIDTH = 0.12;
const KEY_STEP = 0.02;

/** Widths are a nicety, so storage that is blocked or holds something else just means the defaults. */
function loadWidths(key: string, fallback: number[]): number[] {
  try {
    const widths = (localStorage.getItem(key) ?? '').split(',').map(Number);
    return widths.length === fallback.length && widths.every((width) => width > 0) ? widths : fallback;
  } catch {
    return fallback;
  }
}

/** Children side by side, with dividers that drag and are remembered. `widths` are shares that add up to 1. */
export function Columns(props: { id: string; widths: number[]; children: JSX.Element }): JSX.Element {
  const key = `callbench.columns.${props.id}`;
  const columns = children(() => props.children);
  const [widths, setWidths] = createSignal(loadWidths(key, props.widths));
  const edgeOf = (divider: number): number =>
    widths()
      .slice(0, divider)
      .reduce((sum, width) => sum + width, 0);
  let frame!: HTMLDivElement;

  function move(divider: number, edge: number): void {
    const [left, right] = [widths()[divider - 1]!, widths()[divider]!];
    const shift = Math.max(MIN_WIDTH - left, Math.min(edge - edgeOf(divider), right - MIN_WIDTH));
    setWidths(widths().toSpliced(divider - 1, 2, left + shift, right - shift));
    try {
      localStorage.setItem(key, widths().join());
    } catch {
      // As in `recall`.
    }
  }

  return (
    <div
      ref={frame}
      class="columns"
      style={{
        '--widths': widths()
          .map((width) => `minmax(0, ${width * 100}fr)`)
          .join(' 1px '),
      }}
    >
      <For each={columns.toArray()}>
        {(column, index) => (
          <>
            <Show when={index() > 0}>
              <div
                class="divider"
                role="separator"
                aria-orientation="vertical"
                aria-label="Resize columns"
                aria-valuenow={Math.round(edgeOf(index()) * 100)}
                tabindex="0"
                onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
                onPointerMove={(event) => {
                  if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
                  const { left, width } = frame.getBoundingClientRect();
                  move(index(), (event.clientX - left) / width);
                }}
                onKeyDown={({ key: pressed }) => {
                  const step = pressed === 'ArrowLeft' ? -KEY_STEP : pressed === 'ArrowRight' ? KEY_STEP : 0;
                  if (step !== 0) move(index(), edgeOf(index()) + step);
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
