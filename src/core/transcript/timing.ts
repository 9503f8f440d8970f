import { rawField } from '../formats/common/fields';
import type { NodePath, Origin } from '../formats/origin';
import type { JsonNode } from '../json/node';
import { isObject, type Json, type JsonObject } from '../json/value';
import { splitWords } from '../text';

/** Milliseconds for one unit of each field. A bare `duration` or `latency` is not read, because its unit is unknown. */
const DURATION_FIELDS = Object.entries({
  latency_ms: 1,
  duration_ms: 1,
  elapsed_ms: 1,
  response_ms: 1,
  response_time_ms: 1,
  latency_seconds: 1000,
  duration_seconds: 1000,
  total_time: 1000, // Groq
  total_duration: 1e-6, // Ollama
});
const NESTED_FIELDS = ['metrics', 'usage', 'metadata', 'response_metadata'];
const START_FIELDS = splitWords('start_time_unix_nano start_time started_at timestamp');
const END_FIELDS = splitWords('end_time_unix_nano end_time ended_at completed');
const TIME_FIELDS = splitWords('timestamp @timestamp time ts');

/** The values around a node, from the inside outward, and then those around its message. */
function valuesAround(node: JsonNode, origin?: Origin): Json[] {
  const values = new Set<Json>();
  for (let inner: JsonNode | undefined = node; inner; inner = inner.parent) values.add(inner.value);
  for (let link: NodePath | undefined = origin?.path; link; link = link.outer) values.add(link.node.value);
  return [...values];
}

export function recordsAround(node: JsonNode, origin?: Origin): JsonObject[] {
  return valuesAround(node, origin).filter(isObject);
}

/** Stops at the first list, because a record around a list is also about the other items. */
export function ownRecords(node: JsonNode, origin?: Origin): JsonObject[] {
  const values = valuesAround(node, origin);
  const list = values.findIndex(Array.isArray);
  return values.slice(0, list === -1 ? undefined : list).filter(isObject);
}

/** Reads a date, a pair of seconds and nanoseconds, or a Unix time whose size shows its unit. */
function toMilliseconds(value: Json | undefined): number | undefined {
  if (Array.isArray(value)) return value.length === 2 ? Number(value[0]) * 1e3 + Number(value[1]) / 1e6 : undefined;
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value)) return Date.parse(value) || undefined;
  let time = typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN;
  if (!Number.isFinite(time) || time < 1e9) return undefined;
  for (time *= 1000; time > 1e14;) time /= 1000;
  return time;
}

function timeIn(record: JsonObject, names: string[]): number | undefined {
  return names.map((name) => toMilliseconds(rawField(record, name))).find((time) => time !== undefined);
}

function between(start: number | undefined, end: number | undefined): number | undefined {
  return start !== undefined && end !== undefined && end >= start ? end - start : undefined;
}

/** The duration that a record states: as a HAR entry, in a latency field, or by its start and end. */
export function durationIn(record: JsonObject): number | undefined {
  if (record.startedDateTime && typeof record.time === 'number') return between(0, record.time);
  for (const holder of [record, ...NESTED_FIELDS.map((name) => record[name]).filter(isObject)]) {
    for (const [name, unit] of DURATION_FIELDS) {
      const value = rawField(holder, name);
      if (typeof value === 'number') return between(0, value * unit);
    }
  }
  return between(timeIn(record, START_FIELDS), timeIn(record, END_FIELDS));
}

/** The time between two messages, if each has a timestamp of its own. */
export function timeBetween(earlier: JsonObject[], later: JsonObject[]): number | undefined {
  const [start, end] = [earlier, later].map((records) => records.find((record) => timeIn(record, TIME_FIELDS)));
  return start && end && start !== end ? between(timeIn(start, TIME_FIELDS), timeIn(end, TIME_FIELDS)) : undefined;
}
