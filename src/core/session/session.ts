import type { InferOutput } from 'valibot';
import { copyOf } from '../map-strings';
import type { sessionSchema } from './schema';

/** What the user has open. Everything else is derived from it. Its fields are in `sessionSchema`. */
export type Session = InferOutput<typeof sessionSchema>;
export type SessionRun = Session['runs'][number];
export type SessionSource = SessionRun['sources'][number];
export type PaneId = Session['view']['pane'];

/** "Run A", "Run B" and so on. */
export const defaultRunName = (index: number): string =>
  `Run ${index < 26 ? String.fromCharCode(65 + index) : index + 1}`;

/** The first default name that is not in use. */
export function nextRunName(runs: readonly { name?: string }[]): string {
  for (let index = 0; ; index++) {
    const name = defaultRunName(index);
    if (!runs.some((run) => run.name === name)) return name;
  }
}

/** Repeats the defaults of `sessionSchema`, so that the first download does not need valibot. */
export function emptySession(): Session {
  return {
    version: 1,
    runs: [{ name: nextRunName([]), sources: [] }],
    view: { pane: 'calls', run: 0, source: 0 },
    drafts: { run: '', A: '', B: '' },
    format: { text: '' },
    arguments: { value: '', parameters: '', inputSchema: '' },
    result: { value: '', schema: '' },
    diff: { compares: 'runs', runA: 0, runB: 1, valueA: '', valueB: '', ignored: [], unordered: [], view: 'structure' },
    tools: { target: 'openai-strict', api: 'chat', ticked: [] },
    masks: { added: [] },
  };
}

type FieldPath = { [Group in keyof Session]: [Group, keyof Session[Group] & string] }[keyof Session];

/** The fields outside `runs` that hold the user's text. Changes to them can be undone. */
export const TEXT_FIELDS: FieldPath[] = [
  ['format', 'text'],
  ['arguments', 'value'],
  ['arguments', 'parameters'],
  ['arguments', 'inputSchema'],
  ['result', 'value'],
  ['result', 'schema'],
  ['diff', 'valueA'],
  ['diff', 'valueB'],
  ['drafts', 'run'],
  ['drafts', 'A'],
  ['drafts', 'B'],
];

/** The texts of Arguments or Result: the value, then its schemas. */
export function checkPaneTexts({ arguments: sent, result }: Session, pane: 'arguments' | 'result'): string[] {
  return pane === 'arguments' ? [sent.value, sent.parameters, sent.inputSchema] : [result.value, result.schema];
}

/** Whether the session has no text. */
export function isBlank(session: Session): boolean {
  const hasText = ([group, field]: FieldPath): boolean => (session[group] as Record<string, unknown>)[field] !== '';
  return session.runs.every(({ sources }) => sources.length === 0) && !TEXT_FIELDS.some(hasText);
}

/** A copy without what must stay in this browser: drafts, added masks, and the originals of edited sources. */
export function shareableCopy(session: Session): Session {
  const runs = session.runs.map((run) => ({ ...run, sources: run.sources.map(({ name, text }) => ({ name, text })) }));
  const { drafts, masks } = emptySession();
  return copyOf({ ...session, runs, drafts, masks });
}

/** The JSON of a link or a file. Settings that have their default value are left out. */
export function serializeSession(session: Session): string {
  const { version, runs, ...groups } = shareableCopy(session);
  const defaults: Record<string, unknown> = emptySession();
  const changed = Object.entries(groups).flatMap(([name, group]) => {
    const initial = defaults[name] as Record<string, unknown>;
    const set = Object.entries(group).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(initial[key]));
    return set.length > 0 ? [[name, Object.fromEntries(set)]] : [];
  });
  return JSON.stringify({ version, runs, ...Object.fromEntries(changed) });
}
