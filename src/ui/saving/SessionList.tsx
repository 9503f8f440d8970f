import './sessions.css';
import { createResource, createSignal, For, Show, type JSX } from 'solid-js';
import { emptySession } from '../../core/session/session';
import { count } from '../../core/text';
import { Dialog, Notice } from '../parts/Dialog';
import { RenameField } from '../parts/fields';
import { saveError, listSaved, openKey, remove, rename, switchTo } from './autosave';
import { readSession, type SessionInfo } from './session-store';

const formatTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Deleting cannot be undone, so it takes a second click. */
function DeleteButton(props: { label: string; confirmation: string; onDelete: () => void }): JSX.Element {
  const [isConfirming, setIsConfirming] = createSignal(false);
  return (
    <button
      class="button small"
      classList={{ quiet: !isConfirming(), confirming: isConfirming() }}
      onClick={() => (isConfirming() ? props.onDelete() : setIsConfirming(true))}
      onBlur={() => setIsConfirming(false)}
    >
      {isConfirming() ? props.confirmation : props.label}
    </button>
  );
}

type ApplyChange = (work: () => Promise<void>) => void;

function SessionRow(props: { info: SessionInfo; onOpen: () => void; change: ApplyChange }): JSX.Element {
  const [isRenaming, setIsRenaming] = createSignal(false);
  const title = (): string => props.info.name ?? props.info.title;
  const isOpen = (): boolean => props.info.key === openKey();
  const subtitle = (): string =>
    [isOpen() ? 'Open now' : formatTime(props.info.savedAt), props.info.detail].filter(Boolean).join(' · ');
  function finishRenaming(name: string | undefined): void {
    if (name) props.change(() => rename(props.info, name));
    setIsRenaming(false);
  }
  return (
    <li aria-current={isOpen()}>
      <Show
        when={isRenaming()}
        fallback={
          <button class="grow" onClick={() => props.onOpen()}>
            <b class="clip">{title()}</b>
            <small class="clip">{subtitle()}</small>
          </button>
        }
      >
        <RenameField label="Name of this session" name={title()} onDone={finishRenaming} />
      </Show>
      <button class="button small quiet" onClick={() => setIsRenaming(true)}>
        Rename
      </button>
      <DeleteButton
        label="Delete"
        confirmation="Delete permanently"
        onDelete={() => props.change(() => remove([props.info.key]))}
      />
    </li>
  );
}

export function SessionList(props: { onClose: () => void }): JSX.Element {
  const [error, setError] = createSignal<string>();
  const [saved, { refetch }] = createResource(() => listSaved().catch(() => []));
  const change: ApplyChange = (work) =>
    void work()
      .catch(({ message }: Error) => setError(message))
      .then(refetch);
  const open = (info: SessionInfo): void =>
    change(async () => {
      if (info.key !== openKey()) switchTo(await readSession(info), info);
      props.onClose();
    });

  function startNew(): void {
    switchTo(emptySession());
    props.onClose();
  }

  return (
    <Dialog title="Sessions" class="sessions" onClose={props.onClose}>
      <Show when={error() ?? saveError()}>{(text) => <Notice text={text()} />}</Show>
      <Show when={saved()?.length !== 0} fallback={<p class="hint">Nothing is saved yet.</p>}>
        <ul aria-label="Saved sessions">
          <For each={saved()}>{(info) => <SessionRow info={info} onOpen={() => open(info)} change={change} />}</For>
        </ul>
      </Show>
      <div class="dialog-foot">
        <button class="button" onClick={startNew}>
          New session
        </button>
        <small class="grow">Saved in this browser only, unmasked.</small>
        <Show when={saved()?.length}>
          {(length) => (
            <DeleteButton
              label="Clear all"
              confirmation={`Delete ${count(length(), 'session')} permanently`}
              onDelete={() => change(async () => remove((await listSaved()).map(({ key }) => key)))}
            />
          )}
        </Show>
      </div>
    </Dialog>
  );
}
