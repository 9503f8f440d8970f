import './replay.css';
import { createSignal, For, Show, type JSX } from 'solid-js';
import type { ReplayForm } from '../../core/replay';
import type { VersionId } from '../../core/replay/arguments';
import { shorten } from '../../core/text';
import { Code } from '../editor/Code';
import { ask } from '../engine';
import { CopyButton } from '../parts/CopyButton';
import { Dialog } from '../parts/Dialog';
import { Failure } from '../parts/Failure';
import { Icon } from '../parts/Icon';
import { Tabs } from '../parts/Tabs';
import { createQuery } from '../state/query';
import { runInput, session } from '../state/session';

const FORMS = [
  { id: 'message', title: 'tools/call' },
  { id: 'inspector', title: 'Inspector' },
  { id: 'curl', title: 'curl' },
] as const;

const VERSION_TITLES: Record<VersionId, string> = { sent: 'As sent', model: 'From the model', fixed: 'Fixed' };

// These signals are global, so that the choices remain for the next call.
const [form, setForm] = createSignal<ReplayForm>('message');
const [server, setServer] = createSignal('');

export default function ReplayDialog(props: { row: number; name: string; onClose: () => void }): JSX.Element {
  const [version, setVersion] = createSignal<VersionId>('sent');
  const [isUnmasked, setIsUnmasked] = createSignal(false);
  const query = createQuery(
    () => ({
      form: form(),
      version: version(),
      server: server(),
      isUnmasked: isUnmasked(),
      addedMasks: [...session.masks.added],
    }),
    (options) => ask('replay', 'replay', runInput(), props.row, options),
  );
  const isCommand = (): boolean => form() !== 'message';

  return (
    <Dialog title={`Replay ${shorten(props.name)}`} class="replay" onClose={props.onClose}>
      <Show when={query.value()} fallback={<Failure queries={[query]} waiting="Preparing…" />}>
        {(replay) => (
          <>
            <div class="replay-row">
              <Tabs label="Form" look="pills" tabs={FORMS} selected={form()} onSelect={setForm} />
              <Show when={replay().versions.length > 1}>
                <Tabs
                  label="Arguments"
                  look="pills"
                  tabs={replay().versions.map((id) => ({ id, title: VERSION_TITLES[id] }))}
                  selected={version()}
                  onSelect={setVersion}
                />
              </Show>
            </div>
            <Show when={isCommand()}>
              <label class="replay-row">
                <span class="label">Server</span>
                <input
                  class="grow"
                  placeholder={form() === 'curl' ? 'URL' : 'URL, or a command such as node server.js'}
                  autocomplete="off"
                  spellcheck={false}
                  value={server()}
                  onInput={(event) => setServer(event.currentTarget.value)}
                />
              </label>
            </Show>
            <Show when={replay().text}>{(text) => <Code label="Replay" text={text()} isPlain={isCommand()} />}</Show>
            <For each={replay().notes}>
              {(note) => (
                <p class="replay-note">
                  <Icon name="note" />
                  {note}
                </p>
              )}
            </For>
            <Show when={replay().hasSecrets}>
              <label class="toggle">
                <input type="checkbox" checked={!isUnmasked()} onChange={() => setIsUnmasked(!isUnmasked())} />
                Mask values that look like secrets
              </label>
            </Show>
            <div class="dialog-foot">
              <span class="grow muted">{isCommand() ? 'For sh, bash or zsh. It runs the tool again.' : ''}</span>
              <CopyButton look="primary" label="Copy" text={query.isCurrent() ? replay().text : undefined} />
            </div>
          </>
        )}
      </Show>
    </Dialog>
  );
}
