import { For, Show, type JSX } from 'solid-js';
import { Icon, IconButton } from '../parts/Icon';
import { announcement, attempt, dismiss, toasts } from '../state/toasts';

export function Toasts(): JSX.Element {
  return (
    <>
      <p class="unseen" aria-live="polite" textContent={announcement()} />
      <div class="toasts" role="log" aria-label="Notices">
        <For each={toasts()}>
          {(toast) => (
            <div class="toast">
              <Show when={toast.isError}>
                <Icon name="error" label="Error" />
              </Show>
              <span class="grow">{toast.text}</span>
              <Show when={toast.action}>
                {(action) => (
                  <button
                    class="button"
                    onClick={() => {
                      attempt(action().run);
                      dismiss(toast);
                    }}
                  >
                    {action().label}
                  </button>
                )}
              </Show>
              <IconButton icon="close" label="Dismiss" onClick={() => dismiss(toast)} />
            </div>
          )}
        </For>
      </div>
    </>
  );
}
