import type { Session } from '../../core/session/session';

// Each save writes a new version under a new key, and deletes the version that it started from. It reads nothing first,
// so it can finish while the page closes. If two tabs start from one version, both results are kept.

/** What the list shows of a saved version. */
export interface SessionInfo {
  /** `WRITER.NUMBER`. A writer is one tab, for as long as it has the session open. Old keys have no number. */
  key: string;
  /** For each writer, the number of its last version that this one is based on. */
  ancestry?: Record<string, number>;
  /** Given by the user. */
  name?: string;
  title: string;
  detail: string;
  savedAt: number;
  pieces: string[];
  /** Replaces the view in the session's record, so that a click does not rewrite that record. */
  view?: Session['view'];
}

/** `crypto.randomUUID` is not available over plain HTTP. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

const ancestryOf = ({ key, ancestry }: SessionInfo): Record<string, number> => ancestry ?? { [key]: 0 };

export function nextVersion(writer: string, parent: SessionInfo | undefined): Pick<SessionInfo, 'key' | 'ancestry'> {
  const ancestry = parent ? ancestryOf(parent) : {};
  const number = (ancestry[writer] ?? 0) + 1;
  return { key: `${writer}.${number}`, ancestry: { ...ancestry, [writer]: number } };
}

/** The version with this key, or else the first one that has replaced it. Undefined if the session was deleted. */
export function findVersion(all: readonly SessionInfo[], key: string): SessionInfo | undefined {
  const [writer = '', number = 0] = key.split('.');
  return all.find((info) => info.key === key) ?? all.find((info) => (ancestryOf(info)[writer] ?? -1) >= Number(number));
}

/** Whether another version in the list has the same origin, because two tabs saved at the same time. */
export function hasConflict(all: readonly SessionInfo[], info: SessionInfo): boolean {
  const writers = Object.keys(ancestryOf(info));
  return all.some((other) => other.key !== info.key && writers.some((writer) => writer in ancestryOf(other)));
}
