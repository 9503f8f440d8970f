import { createSignal, lazy, Show, type JSX } from 'solid-js';
import { provideCommands } from '../state/commands';

const ShareDialog = lazy(async () => ({ default: (await import('./ShareDialog')).ShareDialog }));

export function ShareButton(): JSX.Element {
  const [isOpen, setIsOpen] = createSignal(false);
  provideCommands(() => [{ title: 'Share', keys: ['s'], run: () => setIsOpen(true) }]);
  return (
    <>
      <button
        class="button primary"
        data-testid="share"
        onPointerEnter={() => void ShareDialog.preload()}
        onClick={() => setIsOpen(true)}
      >
        Share
      </button>
      <Show when={isOpen()}>
        <ShareDialog onClose={() => setIsOpen(false)} />
      </Show>
    </>
  );
}
