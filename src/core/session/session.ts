import type { InferOutput } from 'valibot';
import type { sessionSchema } from './schema';

/** What the user has open. Everything else is derived from it. Its fields are in `sessionSchema`. */
export type Session = InferOutput<typeof sessionSchema>;
export type SessionRun = Session['runs'][number];
export type PaneId = Session['view']['pane'];

/** "Run A", "Run B" and so on. */
export const runNameAt = (index: number): string => `Run ${index < 26 ? String.fromCharCode(65 + index) : index + 1}`;

/** The first such name that is free. */
export function nextRunName(runs: readonly { name?: string }[]): string {
  for (let index = 0; ; index++) {
    const name = runNameAt(index);
    if (!runs.some((run) => run.name === name)) return name;
  }
}

/** The defaults of the schema, written out so that the first download does without its library. */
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
