import { Show, type JSX } from 'solid-js';
import { hasLoadFailed, retryLoads } from '../load-chunk';
import { Icon } from './Icon';

export function LoadFailure(): JSX.Element {
  return (
    <Show when={hasLoadFailed()}>
      <div class="load-failure" role="alert">
        <Icon name="warning" />
        <p class="grow">
          <b>A part of Callbench could not be loaded.</b> Check your connection and try again. If that does not help,
          reload the page.
        </p>
        <button class="button" onClick={retryLoads}>
          Try again
        </button>
      </div>
    </Show>
  );
}
