import type { NodePath, Origin } from '../formats/origin';
import { isObject, type JsonObject } from '../json/value';
import { splitWords } from '../text';

/** The ids that the records around a message give it. */
export interface RecordKeys {
  /** One request of a batch, and its reply. */
  batch?: string;
  /** One request in a proxy's log, and its reply. */
  exchange?: string;
  /** A session or a thread. A subagent has a key of its own. */
  session?: string;
  /** A subagent of the session. */
  agent?: string;
  trace?: string;
  /** One attempt at one task of an evaluation, such as "task_id 3, trial 0". */
  sample?: string;
}

/** The keys that differ between conversations. */
export const CONVERSATION_KEYS = ['batch', 'sample', 'session', 'trace'] as const;

type Scalar = string | number | boolean;
type KeyKind = keyof RecordKeys;

const KEY_NAMES: Record<KeyKind, string> = {
  batch: 'custom_id',
  exchange: 'request_id req_id correlation_id exchange_id litellm_call_id',
  session: 'session_id conversation_id thread_id chat_id',
  agent: 'agent_id subagent_id parent_tool_use_id',
  trace: 'trace_id',
  sample: 'task_id sample_id instance_id example_id case_id episode_id run run_index trial epoch',
};

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

const KIND_OF_KEY = new Map(
  (Object.entries(KEY_NAMES) as [KeyKind, string][]).flatMap(([kind, names]) =>
    splitWords(names).flatMap((name) => [[name, kind] as const, [camelCase(name), kind] as const]),
  ),
);

/** Members whose fields describe the record itself. */
const NESTED_FIELDS = ['metadata', 'context', 'info', 'labels'];

/** Calls `visit` with each scalar field of the records, from the message outward. */
function visitFields(path: NodePath, visit: (name: string, value: Scalar, record: JsonObject) => void): void {
  const visitObject = (object: JsonObject, record: JsonObject): void => {
    for (const name in object) {
      const value = object[name];
      if (typeof value !== 'object' && value !== undefined && value !== '') visit(name, value, record);
      else if (object === record && NESTED_FIELDS.includes(name) && isObject(value)) visitObject(value, record);
    }
  };
  for (let link: NodePath | undefined = path; link; link = link.outer) {
    const { value } = link.node;
    if (isObject(value)) visitObject(value, value);
  }
}

/** `id` and `key` are too general to be keys everywhere, so the other members of the record decide. */
function kindOfGeneralKey(name: string, record: JsonObject, isMessage: boolean): KeyKind | undefined {
  if (name === 'key') return (record.request ?? record.response ?? record.error) ? 'batch' : undefined;
  if (name !== 'id') return undefined;
  if (record.epoch !== undefined) return 'sample';
  return isMessage ? undefined : 'exchange';
}

/** A subagent's conversation has a key of its own. */
function sessionKey({ session, agent }: Pick<RecordKeys, 'session' | 'agent'>): string | undefined {
  if (agent === undefined) return session;
  return session === undefined ? `agent ${agent}` : `${session}, agent ${agent}`;
}

export function recordKeys({ path, envelope, transcript }: Origin): RecordKeys {
  const keys: RecordKeys = { exchange: envelope.requestId, agent: transcript?.agent };
  let genericId: string | undefined;
  let runId: string | undefined;
  visitFields(path, (name, value, record) => {
    // A run is one request, or all those of an agent. In both cases a response has the id of its request.
    if (name === 'run_id' || name === 'runId') runId ??= String(value);
    const kind = KIND_OF_KEY.get(name) ?? kindOfGeneralKey(name, record, record === path.node.value);
    if (kind === undefined || typeof value === 'boolean') return;
    // In a LangSmith run, `session_id` is the project.
    if (name === 'session_id' && record.run_type !== undefined) return;
    if (kind === 'sample') keys.sample = `${keys.sample ? `${keys.sample}, ` : ''}${name} ${value}`;
    else if (name === 'id') genericId ??= String(value);
    else keys[kind] ??= String(value);
  });
  keys.exchange ??= genericId ?? runId;
  keys.session = (transcript && sessionKey(transcript)) ?? (keys.session && sessionKey(keys));
  return keys;
}

/** The scalar fields of the records around a message, such as `trial` or `reward`. The nearest one of a name is used. */
export function recordFields({ path }: Origin): Map<string, Scalar> {
  const fields = new Map<string, Scalar>();
  visitFields(path, (name, value) => fields.has(name) || fields.set(name, value));
  return fields;
}

/** The outermost object around a message that is in no other list item: a log line, a HAR entry or a dataset row. */
export function recordOf({ path }: Origin): NodePath {
  let record = path;
  while (record.outer && !Array.isArray(record.outer.node.value)) record = record.outer;
  return record;
}
