import type { Json } from '../../json/value';

/** A valid text for each format that the validator checks. */
export const FORMAT_SAMPLES: ReadonlyMap<Json, string> = new Map([
  ['date', '2025-01-31'],
  ['time', '09:30:00Z'],
  ['date-time', '2025-01-31T09:30:00Z'],
  ['duration', 'P1D'],
  ['email', 'name@example.com'],
  ['hostname', 'example.com'],
  ['ipv4', '192.0.2.1'],
  ['ipv6', '2001:db8::1'],
  ['uri', 'https://example.com/'],
  ['uri-reference', '/path'],
  ['uuid', '123e4567-e89b-42d3-a456-426614174000'],
  ['json-pointer', '/items/0'],
]);

/** Any other format is only an annotation. */
export const isCheckedFormat = (name: Json): boolean => FORMAT_SAMPLES.has(name);
