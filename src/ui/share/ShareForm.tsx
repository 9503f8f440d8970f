import { createEffect, createMemo, createSignal, For, Show, type JSX } from 'solid-js';
import { LIMITS } from '../../core/limits';
import type { MaskChoices } from '../../core/session/masks';
import { onlyOpenPane } from '../../core/session/pane-session';
import { RUN_ROW } from '../../core/session/row-id';
import { isBlank } from '../../core/session/session';
import type { ExcerptSession } from '../../core/session/share-bundle';
import { count } from '../../core/text';
import type { ShareBundleView } from '../../worker/share';
import { selectedRow } from '../calls/selection';
import { ask } from '../engine';
import { Notice } from '../parts/Dialog';
import { copyText, download } from '../parts/export';
import { Icon } from '../parts/Icon';
import { snapshot } from '../saving/autosave';
import { overview } from '../state/overview';
import { createQuery } from '../state/query';
import { runInput, session } from '../state/session';
import { isLoopback, linkAddress } from './address';
import { Masks, type MaskDraft } from './Masks';
import { Scopes, type Scope } from './Scopes';
import { SharedText } from './SharedText';

type Shared = ShareBundleView & Partial<ExcerptSession>;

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

async function copy(text: string | undefined, what: string): Promise<string> {
  await copyText(text ?? '', what);
  return `Copied ${what}.`;
}

async function save(name: string, file: Blob): Promise<string> {
  download(name, file);
  return `Saved ${name}.`;
}

const copyLink = ({ link }: Shared): Promise<string> => copy(link, 'the link');
const copyBugReport = ({ report }: Shared): Promise<string> => copy(report?.markdown, 'the bug report');
const saveSession = ({ file }: Shared): Promise<string> => save('callbench-session.json', file);
const copyRunReport = async ({ file }: Shared): Promise<string> =>
  copy(await ask('runReports', 'markdown', file), 'the Markdown report');
const saveHtml = async ({ file }: Shared): Promise<string> =>
  save('callbench-report.html', await ask('runReports', 'html', file));

export function ShareForm(): JSX.Element {
  const { pane } = session.view;
  const row = (): number => selectedRow() ?? RUN_ROW;
  const hasFindingsOnly = (): boolean =>
    pane === 'calls' && row() === RUN_ROW && (overview.value()?.runFindings.maxSeverity ?? 'note') !== 'note';
  const [scope, setScope] = createSignal<Scope>('session');
  const [draft, setDraft] = createSignal<MaskDraft>({ unmasked: [], typed: '' });
  const choices = (): MaskChoices => ({
    unmasked: draft().unmasked,
    added: [...session.masks.added, draft().typed].filter(Boolean),
  });
  const [status, setStatus] = createSignal('');
  // These add a file that is read later. Appended text is ignored, so that a growing log still gets a link.
  const hasText = createMemo(() => !isBlank(session));
  const sourceCount = createMemo(() => session.runs.flatMap(({ sources }) => sources).length);
  // The default selection is known only when the check has finished.
  const call = createMemo<number | undefined>(
    (last) => (overview.isCurrent() ? selectedRow() : last),
    session.view.call,
  );

  const shared = createQuery(
    () => ({ scope: scope(), choices: choices(), call: call(), hasText: hasText(), sourceCount: sourceCount() }),
    async ({ scope, choices, call }): Promise<Shared> => {
      // Copied for each request, so that the search for secrets uses the same text as `runInput()`.
      const fullSession = snapshot();
      const address = linkAddress();
      if (scope !== 'call') {
        const whole = { ...fullSession, view: { ...fullSession.view, call } };
        if (scope === 'pane') return ask('share', 'bundle', onlyOpenPane(whole), choices, address, undefined, whole);
        const run = overview.isCurrent() && overview.value() ? runInput() : undefined;
        return ask('share', 'bundle', whole, choices, address, run);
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

  /** The result is shown in the dialog, because a toast would be behind it. */
  function run(action: (bundle: Shared) => Promise<string>): void {
    const bundle = ready();
    if (!bundle) return;
    setStatus('Working…');
    action(bundle).then(setStatus, ({ message }: Error) => setStatus(message));
  }
  const warnings = (): string[] => {
    const { changes = [], others = 0, reachedLimit } = shared.value() ?? {};
    if (reachedLimit) return [...changes, 'The run is too large to trim fully, so unrelated text may be included.'];
    return others > 0 ? [...changes, `Its findings depend on ${count(others, 'other call')}, also included.`] : changes;
  };
  const isLocalLink = (): boolean => {
    const link = ready()?.link;
    return link !== undefined && isLoopback(link);
  };
  const runName = (): string => shared.value()?.runName ?? 'the run';
  let copyButton!: HTMLButtonElement;
  let hasInteracted = false;
  createEffect(() => ready()?.link && !hasInteracted && copyButton.focus());

  return (
    <div class="share-body" onKeyDown={() => (hasInteracted = true)} onPointerDown={() => (hasInteracted = true)}>
      <Scopes
        pane={pane}
        hasCall={pane === 'calls' && row() >= 0}
        hasFindingsOnly={hasFindingsOnly()}
        selected={scope()}
        onSelect={setScope}
      />
      <p class="share-subject">
        <Show when={shared.value()?.report} fallback={shared.value() && 'This pane is empty.'}>
          {(report) => (
            <>
              <span class="muted">The link opens at</span> {report().subject}.
            </>
          )}
        </Show>
      </p>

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
          <button ref={copyButton} class="button primary" disabled={!ready()?.link} onClick={() => run(copyLink)}>
            Copy link
          </button>
        </div>
        <p class="link-length" role="status">
          <Show when={ready()} fallback={shared.isCurrent() ? shared.error() : 'Masking and packing…'}>
            {(bundle) => <LinkLength link={bundle().link} />}
          </Show>
        </p>
        <Show when={isLocalLink()}>
          <p class="link-length">
            <Icon name="note" />
            This address is on your computer. Others paste the link into their own Callbench. If they have none, use
            Save as HTML.
          </p>
        </Show>
      </div>

      <For each={warnings()}>{(text) => <Notice text={text} />}</For>
      <Masks masks={shared.value()?.masks} draft={draft()} onChange={setDraft} />
      <SharedText file={ready()?.file} />

      <div class="dialog-foot">
        <button class="button" disabled={!ready()?.report} onClick={() => run(copyBugReport)}>
          Copy bug report
        </button>
        <button
          class="button"
          title={`A report on all of ${runName()}`}
          disabled={!ready()?.runName}
          onClick={() => run(copyRunReport)}
        >
          Copy run as Markdown
        </button>
        <button
          class="button"
          title={`Shows ${runName()} in any browser, and reopens in Callbench`}
          disabled={!ready()?.runName}
          onClick={() => run(saveHtml)}
        >
          Save as HTML
        </button>
        <button class="button" disabled={!ready()} onClick={() => run(saveSession)}>
          Save session file
        </button>
        <span class="muted" role="status">
          {status()}
        </span>
      </div>
    </div>
  );
}
