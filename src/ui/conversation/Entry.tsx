import { createResource, For, Show, type JSX } from 'solid-js';
import { capitalize, count } from '../../core/text';
import type { EntryView } from '../../worker/conversation/entries';
import { Icon } from '../parts/Icon';
import { EntryText, type EntryTextProps } from './EntryText';
import { TurnHeading } from './TurnHeading';

interface EntryProps extends EntryTextProps {
  isSelected: boolean;
  isExpanded: boolean;
  loadImages: () => Promise<string[]>;
  onExpand: (isMore: boolean) => void;
}

function titleOf({ kind, name, number }: EntryView): string {
  if (kind === 'call') return name ?? '';
  if (kind === 'error') return 'Provider error';
  if (kind !== 'result') return capitalize(kind);
  if (name === undefined) return 'Result with no call';
  return number === undefined ? 'Result' : `Result of call ${number}`;
}

function Heading(props: { view: EntryView }): JSX.Element {
  const isCall = (): boolean => props.view.kind === 'call';
  return (
    <div class="entry-heading">
      <Show when={isCall() && props.view.number}>{(number) => <span class="muted">{number()}</span>}</Show>
      <span class="entry-title clip">{titleOf(props.view)}</span>
      <Show when={props.view.kind !== 'result' && props.view.maxSeverity}>
        {(severity) => <Icon name={severity()} label={severity()} />}
      </Show>
      <Show when={isCall() && props.view.outcome === 'none'}>
        <span class="state state-unchecked">no result</span>
      </Show>
      <Show when={!isCall() && props.view.outcome === 'failed'}>
        <span class="state state-failed">
          <Icon name="failed" />
          failed
        </span>
      </Show>
    </div>
  );
}

function Images(props: { load: () => Promise<string[]> }): JSX.Element {
  const [urls] = createResource(() => props.load().catch(() => []));
  return (
    <div class="entry-images">
      <For each={urls()}>{(url, index) => <img src={url} alt={`Image ${index() + 1} of this message`} />}</For>
    </div>
  );
}

/** A message, a call, a result, or the heading of a turn. */
export function Entry(props: EntryProps): JSX.Element {
  const hiddenLength = (): number => props.view.length - props.view.text.length;
  const tabIndex = (): number => (props.isActive ? 0 : -1);
  return (
    <div class={`entry entry-${props.view.kind}`} aria-current={props.isSelected || undefined}>
      <Show when={props.view.turn} fallback={<Heading view={props.view} />}>
        {(turn) => <TurnHeading turn={turn()} />}
      </Show>
      <Show when={props.view.text}>
        <EntryText {...props} />
      </Show>
      <Show when={hiddenLength() > 0}>
        <button class="fold-button" tabindex={tabIndex()} onClick={() => props.onExpand(true)}>
          Show more <span class="muted">({count(hiddenLength(), 'character')})</span>
        </button>
      </Show>
      <Show when={props.isExpanded}>
        <button class="fold-button" tabindex={tabIndex()} onClick={() => props.onExpand(false)}>
          Show less
        </button>
      </Show>
      <Show when={props.view.imageCount > 0}>
        <Images load={props.loadImages} />
      </Show>
      <Show when={props.view.otherImageCount > 0}>
        <small>
          {count(props.view.otherImageCount, 'image')} not shown: the input has no PNG, JPEG, GIF or WebP data.
        </small>
      </Show>
    </div>
  );
}
