import type { Source } from '../read/reading';

export type PaneId = 'calls' | 'format' | 'arguments' | 'result' | 'diff' | 'tools';

export interface SessionRun {
  name: string;
  sources: Source[];
}

/** What the user has open. Everything else is derived from it. */
export interface Session {
  version: 1;
  /** Never empty. */
  runs: SessionRun[];
  view: {
    pane: PaneId;
    run: number;
    source: number;
    /** The selected row of the call list, or -1 for the run as a whole. Unset, the first failing call. */
    call?: number;
  };
  format: { text: string };
  arguments: { value: string; parameters: string; inputSchema: string };
  result: { value: string; schema: string };
  diff: {
    compares: 'runs' | 'values';
    /** Indexes into `runs`. Either may name a run that is not there yet. */
    runA: number;
    runB: number;
    valueA: string;
    valueB: string;
    /** Path patterns, such as `/items/*` or `/search/result/took`. */
    ignored: string[];
    unordered: string[];
    view: 'structure' | 'text';
  };
}

/** "Run A", "Run B" and so on: the first such name that is free. */
export function nextRunName(runs: readonly { name?: string }[]): string {
  for (let index = 0; ; index++) {
    const name = `Run ${index < 26 ? String.fromCharCode(65 + index) : index + 1}`;
    if (!runs.some((run) => run.name === name)) return name;
  }
}

export function emptySession(): Session {
  return {
    version: 1,
    runs: [{ name: nextRunName([]), sources: [] }],
    view: { pane: 'calls', run: 0, source: 0 },
    format: { text: '' },
    arguments: { value: '', parameters: '', inputSchema: '' },
    result: { value: '', schema: '' },
    diff: { compares: 'runs', runA: 0, runB: 1, valueA: '', valueB: '', ignored: [], unordered: [], view: 'structure' },
  };
}
