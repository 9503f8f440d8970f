import { Show, type JSX } from 'solid-js';
import { hasLoadFailed, hasRetried, retryLoads } from '../load-chunk';
import { Icon } from './Icon';

export function LoadFailure(): JSX.Element {
  return (
    <Show when={hasLoadFailed()}>
      <div class="load-failure" role="alert">
        <Icon name="warning" />
        <p class="grow">
          <b>A part of Callbench could not be loaded.</b>{' '}
          {hasRetried() ? 'When you are online, reload the page.' : 'Check your connection.'}
        </p>
        <button class="button" onClick={retryLoads}>
          Try again
        </button>
        {/* Firefox and WebKit remember a failed import until the page reloads, and a new release removes old chunks. */}
        <Show when={hasRetried()}>
          <button class="button" onClick={() => location.reload()}>
            Reload
          </button>
        </Show>
      </div>
    </Show>
  );
}
