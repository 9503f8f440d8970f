import './sessions.css';
import { createResource, createSignal, For, Show, type JSX } from 'solid-js';
import { emptySession } from '../../core/session/session';
import { count } from '../../core/text';
import { Dialog, Notice } from '../parts/Dialog';
import { RenameField } from '../parts/fields';
import { externalChanges, saveError, sessions, switchTo } from './autosave';
import type { Deletion, SessionRow } from './session-manager';

const formatTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Takes a second, separate click. A double click or a held key does not confirm. */
function DeleteButton(props: { label: string; confirmation: string; onDelete: () => void }): JSX.Element {
  const [isConfirming, setIsConfirming] = createSignal(false);
  return (
    <button
      class="button small"
      classList={{ quiet: !isConfirming(), confirming: isConfirming() }}
      onClick={({ detail: clicks }) => clicks <= 1 && (isConfirming() ? props.onDelete() : setIsConfirming(true))}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      onBlur={() => setIsConfirming(false)}
    >
      {isConfirming() ? props.confirmation : props.label}
    </button>
  );
}

type ApplyChange = (work: () => Promise<void>) => void;

function subtitleOf({ isOpen, savedAt, hasConflict, detail }: SessionRow): string {
  const time = savedAt === undefined ? 'Not saved' : !isOpen && formatTime(savedAt);
  return [isOpen && 'Open now', time, hasConflict && 'Edited in two tabs at once', detail].filter(Boolean).join(' · ');
}

const describeDeletion = ({ titles }: Deletion): string =>
  `Deleted ${titles.length === 1 ? titles[0] : count(titles.length, 'session')}.`;

function Row(props: { row: SessionRow; onOpen: () => void; change: ApplyChange }): JSX.Element {
  const [isRenaming, setIsRenaming] = createSignal(false);
  function finishRenaming(name: string | undefined): void {
    if (name) props.change(() => sessions.rename(props.row.key, name));
    setIsRenaming(false);
  }
  return (
    <li aria-current={props.row.isOpen}>
      <Show
        when={isRenaming()}
        fallback={
          <button class="grow" onClick={() => props.onOpen()}>
            <b class="clip">{props.row.title}</b>
            <small class="clip">{subtitleOf(props.row)}</small>
          </button>
        }
      >
        <RenameField label="Name of this session" name={props.row.title} onDone={finishRenaming} />
      </Show>
      <button class="button small quiet" onClick={() => setIsRenaming(true)}>
        Rename
      </button>
      <DeleteButton
        label="Delete"
        confirmation="Confirm delete"
        onDelete={() => props.change(() => sessions.delete([props.row]))}
      />
    </li>
  );
}

export function SessionList(props: { onClose: () => void }): JSX.Element {
  const [error, setError] = createSignal<string>();
  const [saved, { refetch }] = createResource(externalChanges, () => sessions.list());
  const lastDeletion = (): Deletion | undefined => saved() && sessions.deletions.at(-1);
  const change: ApplyChange = (work) =>
    void work()
      .catch(({ message }: Error) => setError(message))
      .then(refetch);
  const open = (row: SessionRow): void =>
    change(async () => {
      await sessions.open(row.key);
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
          <For each={saved()}>{(row) => <Row row={row} onOpen={() => open(row)} change={change} />}</For>
        </ul>
      </Show>
      <Show when={lastDeletion()}>
        {(deletion) => (
          <p class="deletion" role="status">
            <span class="grow clip">{describeDeletion(deletion())}</span>
            <button class="button small" onClick={() => change(() => sessions.undoDeletion(deletion()))}>
              Undo
            </button>
          </p>
        )}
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
              confirmation={`Delete ${count(length(), 'session')}`}
              onDelete={() => change(() => sessions.delete(saved() ?? []))}
            />
          )}
        </Show>
      </div>
    </Dialog>
  );
}
