import { For, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { Detail } from '../../worker/calls/detail';
import { reveal } from './selection';

/** The pieces that a stream sent the arguments in. */
export default function Fragments(props: { fragments: NonNullable<Detail['fragments']> }): JSX.Element {
  return (
    <div class="fragments">
      <p class="muted">
        Joined from {count(props.fragments.count, 'fragment')}
        {props.fragments.first.length < props.fragments.count &&
          `, of which these are the first ${props.fragments.first.length}`}
        . Select one to see its event.
      </p>
      <For each={props.fragments.first}>
        {({ text, span }) => <button onClick={() => reveal(span)}>{text.trim() ? text : JSON.stringify(text)}</button>}
      </For>
    </div>
  );
}
