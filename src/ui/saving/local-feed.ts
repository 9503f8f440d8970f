import { appendText } from '../../core/long-text';
import { FEED_PATH, type FeedMessage, type SourceChange } from '../../core/session/local-feed';
import type { SessionRun } from '../../core/session/session';
import { scrollSource, selectedRow } from '../calls/selection';
import { overview } from '../state/overview';
import { currentRun, session, setSession } from '../state/session';
import { attempt, notify } from '../state/toasts';
import { asStep } from '../state/undo';

/** Keeps the selected row. Until the run has a call, the first row that needs attention is still to be chosen. */
function keepSelection(): void {
  if (overview.value()?.rowCount) setSession('view', 'call', selectedRow());
}

/** `texts` has the files as the command has them. The user may have edited or removed the run's copies. */
function applyChange(
  run: SessionRun,
  texts: Map<string, string>,
  { name, isAppended, text: added }: SourceChange,
): void {
  const old = texts.get(name);
  const text = appendText(isAppended ? (old ?? '') : '', added);
  texts.set(name, text);
  const runIndex = session.runs.indexOf(run);
  const index = run.sources.findIndex((source) => source.name === name);
  if (index !== -1) setSession('runs', runIndex, 'sources', index, { text, original: undefined });
  else if (old === undefined) setSession('runs', runIndex, 'sources', run.sources.length, { name, text });
  // The selected call is gone from a file that was truncated or replaced.
  if (old && !isAppended && run === currentRun()) setSession('view', 'call', undefined);
}

/** Shows the files of `callbench open` in the current run, and keeps them up to date while that run exists. */
export function receiveFiles(query: string): void {
  const events = new EventSource(`${FEED_PATH}?${query}`);
  const run = currentRun();
  const texts = new Map<string, string>();
  let isConnected = false;
  const receive = ({ changes, isWatching, error }: FeedMessage): void => {
    const isRunOpen = session.runs.includes(run);
    if (!isWatching || !isRunOpen) events.close();
    if (!isRunOpen) return;
    if (error) notify({ text: error, isError: true });
    if (isWatching && !isConnected) notify({ text: 'Watching. New calls appear as they are written.' });
    isConnected = true;
    const isShown = run === currentRun() && run.sources.length > 0;
    asStep('Read from callbench open', () => {
      if (isShown) keepSelection();
      for (const change of changes) applyChange(run, texts, change);
    });
    // A change would otherwise scroll the source back to the selected call.
    if (isShown) scrollSource(undefined);
  };
  events.addEventListener('message', ({ data }: MessageEvent<string>) =>
    attempt(() => receive(JSON.parse(data) as FeedMessage)),
  );
  events.addEventListener('error', () => {
    events.close();
    const text = isConnected
      ? 'No longer watching: callbench open has stopped.'
      : 'Cannot read the files. Run callbench open again, and use the address that it prints.';
    notify({ text, isError: true });
  });
}
