import { For, Show, type JSX } from 'solid-js';
import { Icon, IconButton } from '../parts/Icon';
import { provideCommands } from '../state/commands';
import { announcement, attempt, dismiss, toasts, type Toast } from '../state/toasts';

function runAction(toast: Toast): void {
  if (toast.action) attempt(toast.action.run);
  dismiss(toast);
}

export function Toasts(): JSX.Element {
  provideCommands(() =>
    toasts().flatMap((toast) =>
      toast.action ? { title: `${toast.action.label}: ${toast.text}`, run: () => runAction(toast) } : [],
    ),
  );
  return (
    <>
      <p class="visually-hidden" aria-live="polite" textContent={announcement()} />
      <div class="toasts" role="log" aria-label="Notices">
        <For each={toasts()}>
          {(toast) => (
            <div class="toast">
              <Show when={toast.isError}>
                <Icon name="error" label="Error" />
              </Show>
              <span class="grow">{toast.text}</span>
              <Show when={toast.action}>
                <button class="button" onClick={() => runAction(toast)}>
                  {toast.action?.label}
                </button>
              </Show>
              <IconButton icon="close" label="Dismiss" onClick={() => dismiss(toast)} />
            </div>
          )}
        </For>
      </div>
    </>
  );
}
