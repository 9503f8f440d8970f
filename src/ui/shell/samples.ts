import type { Source } from '../../core/read/types';
import type { PaneId } from '../../core/session/session';
import type { MenuItem } from '../parts/Menu';
import { openAsRun } from '../state/edits';
import { session, setSession, showPane } from '../state/session';

const FILES = import.meta.glob<string>('../../../samples/*/*', { query: '?raw', import: 'default' });

/** A sample run is a folder of samples/, and its sources are the files in it, in order of name. */
function loadSample(folder: string): Promise<Source[]> {
  const files = Object.entries(FILES).filter(([path]) => path.split('/').at(-2) === folder);
  return Promise.all(files.map(async ([path, load]) => ({ name: path.replace(/.*\//, ''), text: await load() })));
}

function runSample(folder: string, title: string, hint: string, pane: PaneId = 'calls'): MenuItem {
  return {
    title,
    hint,
    async run() {
      openAsRun(await loadSample(folder), title);
      showPane(pane);
    },
  };
}

export const SAMPLE_PAIR: MenuItem = {
  title: 'Prompt change',
  hint: 'Two runs to diff: one call fixed, one broken',
  async run() {
    const [before, after] = await Promise.all([loadSample('prompt-before'), loadSample('prompt-after')]);
    openAsRun(before, 'Old prompt');
    const runA = session.view.run;
    openAsRun(after, 'New prompt');
    setSession('diff', {
      compares: 'runs',
      runA,
      runB: session.view.run,
      conversationA: undefined,
      conversationB: undefined,
    });
    showPane('diff');
  },
};

export const CATALOG_SAMPLE = runSample(
  'library-catalog',
  'Library catalog',
  'MCP tools to convert for OpenAI and Gemini',
  'tools',
);

export const SAMPLES: readonly MenuItem[] = [
  runSample('ticket-lookup', 'Ticket lookup', 'Passes parameters, fails inputSchema'),
  runSample('error-message', 'Error message', 'A Pydantic error, with no call and no schema'),
  runSample('model-text', 'Raw model text', 'A call that the server did not parse'),
  runSample('truncated-arguments', 'Truncated arguments', 'The reply ran out of tokens'),
  runSample('bad-structured-content', 'Bad structuredContent', 'Results that break their outputSchema'),
  runSample('knowledge-search', 'Knowledge search', 'In Japanese, with a Structured Output answer'),
  runSample('clean-run', 'Clean run', 'Every check passes'),
  SAMPLE_PAIR,
  CATALOG_SAMPLE,
];
