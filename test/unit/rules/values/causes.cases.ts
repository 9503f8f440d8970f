import { object } from '../../support';
import { asking } from '../table';

export const string = { type: 'string' };
export const integer = { type: 'integer' };
const closed = { additionalProperties: false };
export const v = (schema, rest?) => object({ v: schema }, rest);
export const KILN = object({ kiln: string, peak: integer }, { required: ['kiln', 'peak'] });
const tagged = (kind, properties) =>
  object({ kind: { const: kind }, ...properties }, { required: ['kind', ...Object.keys(properties)] });
const NOTICE = { oneOf: [tagged('email', { to: string, subject: string }), tagged('sms', { phone: string })] };

/** `words` are part of the message. A value without `fixed` must have no fix. The default severity is error. */
// prettier-ignore
export const INVALID_VALUES = [
  { rule: 'arguments/stringified', schema: v(integer), text: '{"v": "5"}', underlined: '"5"', words: '/v is the string "5", but tide wants an integer. Sent as 5, the call passes.', fixed: '{"v": 5}' },
  { rule: 'arguments/stringified', schema: v({ type: 'boolean' }), text: '{"v": "True"}', underlined: '"True"', words: 'Sent as true', fixed: '{"v": true}' },
  { rule: 'arguments/stringified', schema: v({ type: 'array' }), text: ' {"v": "[1.0, \\"a\\"]"}', underlined: '"[1.0, \\"a\\"]"', words: 'a string that contains an array', fixed: ' {"v": [1.0, "a"]}' },
  { rule: 'arguments/stringified', schema: v({ type: 'object' }), text: `{"v": "{'a': None}"}`, underlined: "\"{'a': None}\"", words: 'as a real object', fixed: '{"v": {"a": null}}' },
  { rule: 'arguments/stringified', schema: v({ anyOf: [integer, { type: 'null' }] }), text: '{"v": "7"}', underlined: '"7"', words: 'wants an integer or null', fixed: '{"v": 7}' },
  { rule: 'arguments/stringified', schema: v({ ...integer, minimum: 9 }), text: '{"v": "5"}', underlined: '"5"', words: 'wants an integer. Send it as 5.' },
  { rule: 'arguments/null-optional', schema: v(string), text: '{"a": 1, "v": null}', underlined: 'null', words: 'optional, but not nullable', fixed: '{"a": 1}' },
  { rule: 'arguments/null-optional', schema: v({ ...string, nullable: true }), text: '{"v": null}', underlined: 'null', words: '"nullable": true', fixed: '{}' },
  { rule: 'arguments/type', schema: v(string, { required: ['v'] }), text: '{"v": null}', underlined: 'null', words: '/v is null, but tide wants a string.' },
  { rule: 'arguments/null-optional', schema: v(integer), text: '{"v": "null"}', underlined: '"null"', words: 'needs no placeholder', fixed: '{}' },
  { rule: 'arguments/type', schema: v(integer, { required: ['v'] }), text: '{"v": ""}', underlined: '""', words: 'wants an integer.' },
  { rule: 'arguments/type', schema: v({ type: 'array' }), text: '{"v": {"0": "a", "1": "b"}}', underlined: '{"0": "a", "1": "b"}', words: 'the keys of an array', fixed: '{"v": ["a", "b"]}' },
  { rule: 'arguments/required', schema: { ...KILN, ...closed }, text: '{"oven": "a", "peak": 9}', underlined: '{', words: 'It does not allow oven, which may be meant for it.' },
  { rule: 'arguments/wrapper', schema: { ...KILN, ...closed }, text: '{"name": "tide", "arguments": {"kiln": "a", "peak": 9}}', underlined: '"arguments"', words: '/arguments is an unnecessary', fixed: '{"kiln": "a", "peak": 9}' },
  { rule: 'arguments/wrapper', schema: KILN, text: JSON.stringify(KILN), underlined: '"properties"', words: 'repeats the schema' },
  { rule: 'arguments/missing-wrapper', schema: object({ id: string, at: KILN }, { required: ['at'] }), text: '{"id": "x", "kiln": "a", "peak": 9}', underlined: '{', words: 'one level too high', fixed: '{"id": "x", "at": {"kiln": "a", "peak": 9}}' },
  { rule: 'arguments/missing-wrapper', schema: v({ type: 'array' }), text: '[1]', underlined: '[1]', words: 'belongs under its key "v"', fixed: '{"v": [1]}' },
  { rule: 'arguments/type', schema: v(integer), text: '{"v": "2.5"}', underlined: '"2.5"', words: 'wants an integer.' },
  { rule: 'arguments/type', schema: v(string), text: '{"v": 1.50}', underlined: '1.50', words: 'the number 1.5', fixed: '{"v": "1.50"}' },
  { rule: 'arguments/type', schema: v({ type: 'array' }), text: '{"v": "a"}', underlined: '"a"', words: 'the one item', fixed: '{"v": ["a"]}' },
  { rule: 'arguments/type', schema: v({ type: 'array' }), text: '{"v": "a, b"}', underlined: '"a, b"', words: 'wants an array.' },
  { rule: 'arguments/enum', schema: v({ ...string, enum: ['open', 'closed'] }), text: '{"v": "Open"}', underlined: '"Open"', words: 'only "open" or "closed". Letter case', fixed: '{"v": "open"}' },
  { rule: 'arguments/enum', schema: v({ enum: ['open', 'closed'] }), text: '{"v": "close"}', underlined: '"close"', words: 'Sent as "closed"', fixed: '{"v": "closed"}' },
  { rule: 'arguments/enum', schema: v({ enum: ['tier-1', 'gold'] }), text: '{"v": "tier-7"}', underlined: '"tier-7"', words: 'only "tier-1" or "gold".' },
  { rule: 'arguments/enum', schema: v({ ...string, enum: ['a', 'b'] }), text: '{"v": 3}', underlined: '3', words: 'only "a" or "b".' },
  { rule: 'arguments/misspelt-key', schema: object({ trackingCode: string }, { required: ['trackingCode'], ...closed }), text: '{"tracking_code": "x"}', underlined: '"tracking_code"', words: 'requires "trackingCode"', fixed: '{"trackingCode": "x"}' },
  { rule: 'arguments/misspelt-key', schema: object({ limit: integer }, closed), text: '{"limt": 1}', underlined: '"limt"', words: 'declares it as "limit"', fixed: '{"limit": 1}' },
  { rule: 'arguments/misspelt-key', schema: object({ file_path: string }, { required: ['file_path'] }), text: '{"path": "a"}', underlined: '"path"', words: 'requires "file_path"', fixed: '{"file_path": "a"}' },
  { rule: 'arguments/misspelt-key', schema: { required: ['lat'] }, text: '{"latitude": 1, "x": 2}', underlined: '"latitude"', words: 'requires "lat"', fixed: '{"lat": 1, "x": 2}' },
  { rule: 'arguments/required', schema: { required: ['id'] }, text: '{"user_id": 1, "team_id": 2}', underlined: '{', words: '/id is missing' },
  { rule: 'arguments/misspelt-key', schema: KILN, text: '{"kiln": "a", "Peak": "9"}', underlined: '"Peak"', words: 'Rename it to "peak".', fixed: '{"kiln": "a", "peak": 9}' },
  { rule: 'arguments/wrapper', schema: KILN, text: '{"type": "object", "properties": {"kiln": "a", "peak": 9}}', underlined: '"properties"', words: 'copied from the schema', fixed: '{"kiln": "a", "peak": 9}' },
  { rule: 'arguments/wrapper', schema: { ...KILN, ...closed }, text: '{"kiln": "a", "args": {"peak": 9}}', underlined: '"args"', words: 'wants peak one level up', fixed: '{"kiln": "a", "peak": 9}' },
  { rule: 'arguments/wrapper', schema: v({ type: 'array' }), text: '{"v": {"items": [1]}}', underlined: '{"items": [1]}', words: 'under the key "items"', fixed: '{"v": [1]}' },
  { rule: 'arguments/missing-wrapper', schema: v(KILN, { required: ['v'] }), text: '{"kiln": "a", "peak": 9}', underlined: '{', words: 'one level too high', fixed: '{"v": {"kiln": "a", "peak": 9}}' },
  { rule: 'arguments/required', schema: KILN, text: '{"kiln": "a"}', underlined: '{', words: '/peak is missing, but tide requires it (an integer).' },
  { rule: 'arguments/required', schema: { dependentRequired: { lat: ['lon'] } }, text: '{"lat": 1}', underlined: '{', words: 'along with lat' },
  { rule: 'arguments/required', schema: { anyOf: [{ required: ['id'] }, { required: ['url'] }] }, text: '{}', underlined: '{', words: 'one of id or url' },
  { rule: 'arguments/unknown-key', schema: v(string, closed), text: '{"x": 1, "v": "a"}', underlined: '"x"', words: 'It declares only v.', fixed: '{"v": "a"}' },
  { rule: 'arguments/unknown-key', schema: { allOf: [v(string)], unevaluatedProperties: false }, text: '{"v": "a", "x": 1}', underlined: '"x"', words: '/x is not', fixed: '{"v": "a"}' },
  { rule: 'arguments/range', schema: { allOf: [object({ v: { minimum: 1 }, w: string })], unevaluatedProperties: false }, text: '{"v": 0, "w": "a"}', underlined: '0', words: 'at least 1.' },
  { rule: 'arguments/unknown-key', schema: { propertyNames: { pattern: '^a' } }, text: '{"b": 1}', underlined: '"b"', words: 'has the key "b"' },
  { rule: 'arguments/range', schema: v({ exclusiveMinimum: 0 }), text: '{"v": 0}', underlined: '0', words: 'wants more than 0.' },
  { rule: 'arguments/length', schema: v({ maxLength: 1 }), text: '{"v": "😀😀"}', underlined: '"😀😀"', words: 'has 2 characters, but tide wants at most 1.' },
  { rule: 'arguments/length', schema: v({ prefixItems: [true], items: false }), text: '{"v": [1, 2]}', underlined: '[1, 2]', words: 'no more than 1.' },
  { rule: 'arguments/pattern', schema: v({ pattern: '^T-' }), text: '{"v": "t7"}', underlined: '"t7"', words: 'to match ^T-' },
  { rule: 'arguments/duplicate-item', schema: v({ uniqueItems: true }), text: '{"v": [1, 2, 1.0]}', underlined: '1.0', words: '/v/2 repeats /v/0', fixed: '{"v": [1, 2]}' },
  { rule: 'arguments/union', schema: v({ oneOf: [integer, { type: 'number' }] }), text: '{"v": 1}', underlined: '1', words: 'more than one branch' },
  { rule: 'arguments/invalid', schema: { not: { required: ['a', 'b'] } }, text: '{"a": 1, "b": 2}', underlined: '{"a": 1, "b": 2}', words: 'a and b, which tide does not allow together' },
  { rule: 'arguments/invalid', schema: v({ contains: integer }), text: '{"v": ["a", "b"]}', underlined: '["a", "b"]', words: 'at least 1 of its items' },
  { rule: 'arguments/format', severity: 'warning', schema: v({ anyOf: [{ ...string, format: 'date' }, { type: 'null' }] }), text: '{"v": "today"}', underlined: '"today"', words: 'the format date' },
  { rule: 'arguments/unsafe-integer', severity: 'warning', schema: v(integer), text: '{"v": 9007199254740993}', underlined: '9007199254740993', words: 'reads it as 9007199254740992' },
  { rule: 'arguments/type', schema: NOTICE, text: '{"kind": "email", "to": true, "subject": "a", "phone": "1"}', underlined: 'true', words: '/to is', fixed: '{"kind": "email", "to": "true", "subject": "a", "phone": "1"}' },
  { rule: 'arguments/required', schema: NOTICE, text: '{"kind": "sms", "to": "a", "subject": "b"}', underlined: '{', words: '/phone is missing' },
  { rule: 'arguments/enum', schema: NOTICE, text: '{"kind": "SMS", "phone": "1"}', underlined: '"SMS"', words: 'only "email" or "sms"', fixed: '{"kind": "sms", "phone": "1"}' },
  { rule: 'arguments/required', schema: NOTICE, text: '{"phone": "1"}', underlined: '{', words: '/kind is missing, but tide requires it ("email" or "sms").' },
];

export default INVALID_VALUES.map(({ rule, severity = 'error', schema, text, underlined }) => ({
  title: `${rule}: ${text}`,
  input: asking(text, { schema }),
  // The arguments are a JSON string in the response, so the underlined source text is escaped.
  findings: [{ severity, rule, underlined: JSON.stringify(underlined).slice(1, -1) }],
}));
