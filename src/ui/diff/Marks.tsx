import { For, Show, type JSX } from 'solid-js';
import type { DiffStatus } from '../../core/diff/entry';
import { TREND_LABELS } from '../../core/diff/summary';
import type { DiffSegment } from '../../core/diff/text';
import type { EntryView } from '../../worker/diff/overview';
import { Icon } from '../parts/Icon';

/** Give `isLabelled` unless the word stands beside the icon. */
export function StatusIcon(props: { status: DiffStatus; isLabelled?: boolean }): JSX.Element {
  return (
    <Show when={props.status !== 'same' && props.status} fallback={<span class="icon" />}>
      {(status) => <Icon name={status()} label={props.isLabelled ? status() : undefined} />}
    </Show>
  );
}

/** What happened to a subject, in words. */
export function Badges(props: { subject: EntryView }): JSX.Element {
  return (
    <>
      <Show when={props.subject.trend}>
        {(trend) => <span class={`diff-badge ${trend() === 'fixed' ? 'good' : 'bad'}`}>{TREND_LABELS[trend()]}</span>}
      </Show>
      <Show when={props.subject.impact?.verdict}>
        {(verdict) => <span class={`diff-badge ${verdict() === 'safe' ? 'good' : 'bad'}`}>{verdict()}</span>}
      </Show>
      <span class={`diff-status icon-${props.subject.status}`}>
        {props.subject.isMoved && props.subject.status === 'changed' ? 'moved, changed' : props.subject.status}
      </span>
    </>
  );
}

export function Segments(props: { pieces: DiffSegment[] }): JSX.Element {
  return (
    <For each={props.pieces}>
      {({ kind, text }) => (kind === 'same' ? text : kind === 'added' ? <ins>{text}</ins> : <del>{text}</del>)}
    </For>
  );
}
