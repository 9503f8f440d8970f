import { For, Show, type JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import type { LineView } from '../../worker/diff/lines';
import { TREND_LABELS } from '../../core/diff/summary';
import type { DiffSegment } from '../../core/diff/text';
import type { EntryView } from '../../worker/diff/entry-view';
import { Icon } from '../parts/Icon';

const STATUS_ICONS = ['added', 'removed', 'changed', 'moved'] as const;
const TAGS = { added: 'ins', removed: 'del' };

/** Set `isLabeled` if the status is not also written next to the icon. */
export function StatusIcon(props: { status: LineView['kind']; isLabeled?: boolean }): JSX.Element {
  return (
    <Show when={STATUS_ICONS.find((name) => name === props.status)} fallback={<span class="icon" />}>
      {(status) => <Icon name={status()} label={props.isLabeled ? status() : undefined} />}
    </Show>
  );
}

/** The trend, impact and status of an entry, as text. */
export function Badges(props: { entry: Pick<EntryView, 'status' | 'trend' | 'impact' | 'isMoved'> }): JSX.Element {
  return (
    <>
      <Show when={props.entry.trend}>
        {(trend) => <span class={`diff-badge ${trend() === 'fixed' ? 'good' : 'bad'}`}>{TREND_LABELS[trend()]}</span>}
      </Show>
      <Show when={props.entry.impact?.verdict}>
        {(verdict) => <span class={`diff-badge ${verdict() === 'safe' ? 'good' : 'bad'}`}>{verdict()}</span>}
      </Show>
      <span class={`diff-status icon-${props.entry.status}`}>
        {props.entry.isMoved && props.entry.status === 'changed' ? 'moved, changed' : props.entry.status}
      </span>
    </>
  );
}

export function Segments(props: { segments: DiffSegment[] }): JSX.Element {
  return (
    <For each={props.segments}>
      {({ kind, text }) => (kind === 'same' ? text : <Dynamic component={TAGS[kind]}>{text}</Dynamic>)}
    </For>
  );
}
