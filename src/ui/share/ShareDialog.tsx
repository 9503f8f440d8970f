import './share.css';
import { createEffect, createSignal, For, Show, type JSX } from 'solid-js';
import { OPEN_PATH } from '../../core/session/local-feed';
import { LIMITS } from '../../core/limits';
import type { MaskChoices } from '../../core/session/masks';
import type { ExcerptSession } from '../../core/session/share-bundle';
import { count } from '../../core/text';
import type { ShareBundleView } from '../../worker/share';
import { selectedRow } from '../calls/selection';
import { ask } from '../engine';
import { Dialog, Notice } from '../parts/Dialog';
import { copyText, download } from '../parts/export';
import { Icon } from '../parts/Icon';
import { snapshot } from '../saving/autosave';
import { overview } from '../state/overview';
import { createQuery } from '../state/query';
import { runInput, session } from '../state/session';
import { Masks } from './Masks';
import { SharedText } from './SharedText';

type Shared = ShareBundleView & Partial<ExcerptSession>;

const IS_LOCAL = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

function LinkLength(props: { link: string | undefined }): JSX.Element {
  const fitsChat = (): boolean => props.link !== undefined && props.link.length <= LIMITS.chatLinkCharacters;
  function text(): string {
    if (props.link === undefined) return 'Too large for a link. Save a session file, or share one call.';
    const length = count(props.link.length, 'character');
    if (fitsChat()) return `${length}: fits a chat message.`;
    return `${length}: chat apps may cut it short. Browsers open it; in chat, send a session file.`;
  }
  return (
    <>
      <Icon name={fitsChat() ? 'passed' : 'warning'} />
      {text()}
    </>
  );
}

export function ShareDialog(props: { onClose: () => void }): JSX.Element {
  const address = location.origin + (location.pathname === OPEN_PATH ? '/' : location.pathname);
  const fullSession = snapshot();
  const row = (): number => selectedRow() ?? -1;
  const [isCallOnly, setIsCallOnly] = createSignal(false);
  const [choices, setChoices] = createSignal<MaskChoices>({ unmasked: [], added: [...session.masks.added] });
  const [status, setStatus] = createSignal('');

  const shared = createQuery(
    () => ({ isCallOnly: isCallOnly(), choices: choices() }),
    async ({ isCallOnly, choices }): Promise<Shared> => {
      if (!isCallOnly) {
        const call = overview.isCurrent() ? selectedRow() : fullSession.view.call;
        const run = overview.isCurrent() && overview.value() ? runInput() : undefined;
        return ask('share', 'bundle', { ...fullSession, view: { ...fullSession.view, call } }, choices, address, run);
      }
      const excerpt = await ask('share', 'sessionOfRow', runInput(), row(), address);
      if (!excerpt) throw new Error('The selected row is not a call. Select a call, or share the whole session.');
      const { session: part, ...details } = excerpt;
      return { ...details, ...(await ask('share', 'bundle', part, choices, address, undefined, fullSession)) };
    },
  );
  /** Undefined while the result is outdated, so that nothing is shared with the wrong masks. */
  const ready = (): Shared | undefined => (shared.isCurrent() ? shared.value() : undefined);
  createEffect(() => ready() ?? setStatus(''));

  function copy(text: string | undefined, what: string): void {
    if (!text) return;
    // The result is shown in the dialog, because a toast would be behind it.
    void copyText(text, what)
      .then(() => setStatus(`Copied ${what}.`))
      .catch(({ message }: Error) => setStatus(message));
  }
  function saveFile(): void {
    const file = ready()?.file;
    if (file) download('callbench-session.json', file);
  }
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
            <input
              class="grow"
              data-testid={ready()?.link && 'share-link'}
              aria-label="Link"
              readOnly
              disabled={!ready()?.link}
              value={ready()?.link ?? (shared.isCurrent() ? 'No link' : '')}
              onFocus={(event) => event.currentTarget.select()}
            />
            <button
              ref={copyButton}
              class="button primary"
              disabled={!ready()?.link}
              onClick={() => copy(ready()?.link, 'the link')}
            >
              Copy link
            </button>
          </div>
          <p class="link-length" role="status">
            <Show when={ready()} fallback={shared.isCurrent() ? shared.error() : 'Masking and packing…'}>
              {(bundle) => <LinkLength link={bundle().link} />}
            </Show>
          </p>
          <Show when={IS_LOCAL && ready()?.link}>
            <p class="link-length">
              <Icon name="note" />
              This address is on your computer. Others paste the link into their own Callbench.
            </p>
          </Show>
        </div>

        <For each={warnings()}>{(text) => <Notice text={text} />}</For>
        <Masks masks={shared.value()?.masks} choices={choices()} onChange={setChoices} />
        <SharedText file={ready()?.file} />

        <div class="dialog-foot">
          <button class="button" disabled={!ready()?.report} onClick={() => copy(ready()?.report, 'the bug report')}>
            Copy bug report
          </button>
          <button class="button" disabled={!ready()} onClick={saveFile}>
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
