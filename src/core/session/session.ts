import type { InferOutput } from 'valibot';
import { isObject } from '../json/value';
import type { sessionSchema } from './schema';

/** What the user has open. Everything else is derived from it. Its fields are in `sessionSchema`. */
export type Session = InferOutput<typeof sessionSchema>;
export type SessionRun = Session['runs'][number];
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
    format: { text: '' },
    arguments: { value: '', parameters: '', inputSchema: '' },
    result: { value: '', schema: '' },
    diff: { compares: 'runs', runA: 0, runB: 1, valueA: '', valueB: '', ignored: [], unordered: [], view: 'structure' },
    tools: { target: 'openai-strict', api: 'chat', ticked: [] },
  };
}

/** A deep copy with `change` applied to every string. It is generic, so it also covers fields that are added later. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)])) as T;
}

/** Whether the session has no text. */
export function isBlank({ runs, format, arguments: sent, result, diff }: Session): boolean {
  const texts = [format.text, sent.value, sent.parameters, sent.inputSchema, result.value, result.schema];
  return runs.every(({ sources }) => sources.length === 0) && ![...texts, diff.valueA, diff.valueB].some(Boolean);
}

/** The JSON of a link or a file. Settings that have their default value are left out. */
export function serializeSession({ version, runs, ...groups }: Session): string {
  const defaults: Record<string, unknown> = emptySession();
  const changed = Object.entries(groups).flatMap(([name, group]) => {
    const initial = defaults[name] as Record<string, unknown>;
    const set = Object.entries(group).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(initial[key]));
    return set.length > 0 ? [[name, Object.fromEntries(set)]] : [];
  });
  return JSON.stringify({ version, runs, ...Object.fromEntries(changed) });
}
