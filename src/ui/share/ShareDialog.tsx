import './share.css';
import { createEffect, createSignal, For, Show, type JSX } from 'solid-js';
import { LIMITS } from '../../core/limits';
import type { MaskChoices } from '../../core/session/masks';
import type { ExcerptSession } from '../../core/session/share-bundle';
import { count } from '../../core/text';
import type { ShareBundleView } from '../../worker/share';
import { selectedRow } from '../calls/selection';
import { ask } from '../engine';
import { Dialog } from '../parts/Dialog';
import { copyText, download } from '../parts/export';
import { Icon } from '../parts/Icon';
import { snapshot } from '../saving/autosave';
import { createQuery } from '../state/query';
import { overview } from '../state/overview';
import { runInput } from '../state/session';
import { Masks } from './Masks';

type Shared = ShareBundleView & Partial<ExcerptSession>;

const IS_LOCAL = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

function describeLength(link: string | undefined): string {
  if (link === undefined) return 'Too large for a link. Save a session file, or share one call.';
  const length = count(link.length, 'character');
  if (link.length <= LIMITS.chatLinkCharacters) return `${length}: fits a chat message.`;
  return `${length}: chat apps may cut it short. Browsers open it; in chat, send a session file.`;
}

export function ShareDialog(props: { onClose: () => void }): JSX.Element {
  const address = location.origin + location.pathname;
  const fullSession = snapshot();
  const row = (): number => selectedRow() ?? -1;
  const [isCallOnly, setIsCallOnly] = createSignal(false);
  const [choices, setChoices] = createSignal<MaskChoices>({ unmasked: [], added: [] });
  const [status, setStatus] = createSignal('');

  const shared = createQuery(
    () => ({ isCallOnly: isCallOnly(), choices: choices() }),
    async ({ isCallOnly, choices }): Promise<Shared> => {
      if (!isCallOnly) {
        const call = overview.isCurrent() ? selectedRow() : fullSession.view.call;
        return ask('share', 'bundle', { ...fullSession, view: { ...fullSession.view, call } }, choices, address);
      }
      const excerpt = await ask('share', 'sessionOfRow', runInput(), row(), address);
      if (!excerpt) throw new Error('The selected row is no call. Select a call, or share the whole session.');
      const { session, ...details } = excerpt;
      return { ...details, ...(await ask('share', 'bundle', session, choices, address, fullSession)) };
    },
  );
  /** Only what is true of the choices as they stand may leave. */
  const ready = (): Shared | undefined => (shared.isCurrent() ? shared.value() : undefined);
  createEffect(() => ready() ?? setStatus(''));

  // A toast would be behind the dialog.
  const copy = (text: string, what: string): void =>
    void copyText(text, what).then(
      () => setStatus(`Copied ${what}.`),
      ({ message }: Error) => setStatus(message),
    );
  const warnings = (): string[] => {
    const { changes = [], others = 0, reachedLimit } = shared.value() ?? {};
    if (reachedLimit) return [...changes, 'The run is too large to trim fully, so unrelated text may be included.'];
    return others > 0 ? [...changes, `Its findings depend on ${count(others, 'other call')}, also included.`] : changes;
  };
  let copyButton!: HTMLButtonElement;
  let hasInteracted = false;
  createEffect(() => ready()?.link && !hasInteracted && copyButton.focus());

  return (
    <Dialog title="Share" class="share" onClose={props.onClose}>
      <div class="share-body" onKeyDown={() => (hasInteracted = true)} onPointerDown={() => (hasInteracted = true)}>
        <div class="scopes" role="radiogroup" aria-label="What to share">
          <label>
            <input type="radio" name="scope" checked={!isCallOnly()} onChange={() => setIsCallOnly(false)} />
            <span>
              Whole session <small>Every run and every pane</small>
            </span>
          </label>
          <label>
            <input
              type="radio"
              name="scope"
              checked={isCallOnly()}
              disabled={row() < 0}
              onChange={() => setIsCallOnly(true)}
            />
            <span>
              This call only <small>{row() < 0 ? 'Select a call first' : 'Just enough to show its findings'}</small>
            </span>
          </label>
        </div>

        <div>
          <div class="link-row">
            <Show
              when={ready()?.link}
              fallback={<input class="grow" aria-label="Link" disabled value={shared.isCurrent() ? 'No link' : ''} />}
            >
              {(link) => (
                <input
                  class="grow"
                  data-testid="share-link"
                  aria-label="Link"
                  readOnly
                  value={link()}
                  onFocus={(event) => event.currentTarget.select()}
                />
              )}
            </Show>
            <button
              ref={copyButton}
              class="button primary"
              disabled={!ready()?.link}
              onClick={() => copy(ready()!.link!, 'the link')}
            >
              Copy link
            </button>
          </div>
          <p class="link-length" role="status">
            <Show when={ready()} fallback={shared.isCurrent() ? shared.error() : 'Masking and packing…'}>
              {(parcel) => (
                <>
                  <Icon
                    name={(parcel().link?.length ?? Infinity) <= LIMITS.chatLinkCharacters ? 'passed' : 'warning'}
                  />
                  {describeLength(parcel().link)}
                </>
              )}
            </Show>
          </p>
          <Show when={IS_LOCAL && ready()?.link}>
            <p class="link-length">
              <Icon name="note" />
              This address is on your computer. Others paste the link into their own Callbench.
            </p>
          </Show>
        </div>

        <For each={warnings()}>
          {(text) => (
            <p class="notice" role="alert">
              <Icon name="warning" />
              {text}
            </p>
          )}
        </For>
        <Masks masks={shared.value()?.masks} choices={choices()} onChange={setChoices} />

        <div class="dialog-foot">
          <button class="button" disabled={!ready()?.report} onClick={() => copy(ready()!.report!, 'the bug report')}>
            Copy bug report
          </button>
          <button class="button" disabled={!ready()} onClick={() => download('callbench-session.json', ready()!.file)}>
            Save session file
          </button>
          <span class="muted" role="status">
            {status()}
          </span>
        </div>
      </div>
    </Dialog>
  );
}
