import type { SessionSource } from '../../core/session/session';
import { fitsMonaco } from '../editor/Editor';
import { ask } from '../engine';
import { importSources } from '../shell/import-sources';
import { addSources, removeSource, showSource } from '../state/edits';
import { currentRun } from '../state/session';
import { attempt, notify } from '../state/toasts';
import { asStep, currentHistory } from '../state/undo';
import { editSource } from './selection';

/** The handlers of one source's editor. A pasted log becomes a new source, and any other paste is an edit. */
export interface SourceInput {
  onPaste: (event: ClipboardEvent) => void;
  onKeyDown: () => void;
  onInput: (text: string) => void;
}

/** An editor may change the indentation and the line endings of a paste. */
const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

export function createSourceInput(source: SessionSource): SourceInput {
  const indexOf = (one: SessionSource): number => currentRun().sources.indexOf(one);
  /** The paste that causes the next input. */
  let pasted: string | undefined;

  function save(text: string, isOriginal = false): void {
    if (indexOf(source) === -1) addSources([{ name: source.name, text }]);
    else editSource(indexOf(source), text, isOriginal);
  }

  function addInstead(log: string, edited: string): void {
    addSources([{ text: log }]);
    const added = currentRun().sources.at(-1);
    const insert = (): void => {
      if (!added || indexOf(added) === -1) return;
      asStep(`Pasted into ${source.name}`, () => {
        removeSource(indexOf(added));
        save(edited);
      });
    };
    notify({ text: 'The paste is a new source.', action: { label: 'Insert it at the cursor instead', run: insert } });
  }

  async function applyPaste(paste: string, edited: string): Promise<void> {
    if (withoutSpace(paste) === withoutSpace(edited)) {
      save(edited, source.text === '' && !source.original);
      return showSource(indexOf(source), indexOf(source));
    }
    const [before, history] = [source.text, currentHistory()];
    // If the text cannot be read, it is kept as an edit, and the analysis shows why.
    const isLog = await ask('calls', 'isTraffic', paste).catch(() => false);
    // The user typed in the meantime, which saved the paste too.
    if (source.text !== before) return;
    if (history !== currentHistory()) throw new Error('The paste was not added, because the session has changed.');
    if (isLog) addInstead(paste, edited);
    else save(edited);
  }

  return {
    onPaste(event) {
      const text = event.clipboardData?.getData('text/plain');
      if (!text || event.target instanceof HTMLInputElement) return;
      if (source.text === '' || (fitsMonaco(source.text) && fitsMonaco(text))) return void (pasted = text);
      // The editor would replace the whole source.
      event.preventDefault();
      event.stopPropagation();
      attempt(() => importSources([{ text }]));
    },
    onKeyDown: () => (pasted = undefined),
    onInput(text) {
      const paste = pasted;
      pasted = undefined;
      if (paste === undefined) save(text);
      else attempt(() => applyPaste(paste, text));
    },
  };
}
