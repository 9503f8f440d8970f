import type { Json } from '../json/value';

/** A valid text for each format that JSON Schema defines and ajv-formats checks. */
export const FORMAT_SAMPLES: ReadonlyMap<Json, string> = new Map([
  ['date', '2031-04-09'],
  ['time', '14:30:00Z'],
  ['date-time', '2031-04-09T14:30:00Z'],
  ['duration', 'PT90M'],
  ['email', 'name@example.com'],
  ['hostname', 'example.com'],
  ['ipv4', '192.0.2.1'],
  ['ipv6', '2001:db8::1'],
  ['uri', 'https://example.com/a'],
  ['uri-reference', '/path'],
  ['uuid', '123e4567-e89b-42d3-a456-426614174000'],
  ['json-pointer', '/items/0'],
]);

/** Any other format is only an annotation. */
export const isCheckedFormat = (name: Json): boolean => FORMAT_SAMPLES.has(name);
