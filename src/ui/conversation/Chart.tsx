import { createSignal, For, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import { formatDuration } from '../../core/transcript/describe';
import type { Outline, TurnView } from '../../worker/conversation/outline';
import { indexAfterKey } from '../parts/arrows';

interface SeriesProps {
  title: string;
  turns: TurnView[];
  valueOf: (turn: TurnView) => number | undefined;
  /** A part of the value that is drawn lighter. */
  partOf?: (turn: TurnView) => number | undefined;
  format: (value: number) => string;
  onSelect: (entry: number) => void;
}

/** One bar for each turn. It works as a slider, so the keyboard and screen readers can read each value. */
function Series({ title, turns, valueOf, partOf, format, onSelect }: SeriesProps): JSX.Element {
  const [chosen, setChosen] = createSignal<number>();
  const [hovered, setHovered] = createSignal<number>();
  const max = Math.max(...turns.map((turn) => valueOf(turn) ?? 0));
  const height = (value = 0, whole = max): string => `${(100 * value) / (whole || 1)}%`;

  function describe(bar: number | undefined): string {
    const turn = bar === undefined ? undefined : turns[bar];
    if (!turn) return `max. ${format(max)}`;
    const value = valueOf(turn);
    return `turn ${turn.number}: ${value === undefined ? 'unknown' : format(value)}`;
  }

  function choose(bar: number | undefined): void {
    const turn = bar === undefined ? undefined : turns[bar];
    if (!turn) return;
    setChosen(bar);
    onSelect(turn.entry);
  }

  return (
    <div class="series">
      <p class="clip">
        <b>{title}</b> {describe(hovered() ?? chosen())}
      </p>
      <div
        class="series-bars"
        role="slider"
        tabindex="0"
        aria-label={`${title} by turn`}
        aria-valuemin={0}
        aria-valuemax={turns.length - 1}
        aria-valuenow={chosen() ?? 0}
        aria-valuetext={describe(chosen())}
        onKeyDown={(event) => choose(indexAfterKey(event, chosen() ?? -1, turns.length, 'horizontal'))}
        onPointerLeave={() => setHovered(undefined)}
      >
        <For each={turns}>
          {(turn, bar) => (
            <div
              classList={{ chosen: bar() === (hovered() ?? chosen()) }}
              onPointerEnter={() => setHovered(bar())}
              onClick={() => choose(bar())}
            >
              <div style={{ height: height(valueOf(turn)), '--part': height(partOf?.(turn), valueOf(turn)) }} />
            </div>
          )}
        </For>
      </div>
    </div>
  );
}

/** The size of the context and the time of each turn, where the input has them. */
export function Chart(props: { outline: Outline; onSelect: (entry: number) => void }): JSX.Element {
  const { context, time } = props.outline;
  return (
    <div class="turn-chart">
      <Show when={context.length > 0}>
        <Series
          title="Context"
          turns={context}
          valueOf={({ usage }) => usage?.input}
          partOf={({ usage }) => usage?.cached}
          format={(tokens) => count(tokens, 'token')}
          onSelect={props.onSelect}
        />
      </Show>
      <Show when={time.length > 0}>
        <Series
          title="Time"
          turns={time}
          valueOf={({ durationMs }) => durationMs}
          format={formatDuration}
          onSelect={props.onSelect}
        />
      </Show>
    </div>
  );
}
