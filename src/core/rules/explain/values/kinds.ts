import { getOrCreate } from '../../../collections';
import { jsonIn } from '../../../json/embedded';
import { stringify, type Exact } from '../../../json/exact';
import type { JsonNode } from '../../../json/node';
import { isContainer, isObject, typeOf } from '../../../json/value';
import { readLiteral } from '../../../read/literal';
import { nearestTypo } from '../../../schema/nearest-name';
import { kindOf, typesOf } from '../../../schema/meaning/shape';
import type { Violation } from '../../../schema/violation';
import { quote } from '../../../text';
import { leaveOut, sendAs, type ValueCause, type Suggestion, type ExplainContext } from './cause';
import { listAllowed, withArticle, describeBriefly, describeValue, formatValue } from './wording';

/** Causes for a value of the wrong type, or one that is not among the options. */

/** What the schema would have taken instead. */
interface Expected {
  types: string[];
  options: Exact[];
}

const wantedOf = new WeakMap<JsonNode, Expected>();
const STANDS_FOR_NOTHING = /^(?:null|none|nil|undefined|n\/a)?$/i;
const KIND_KEYWORDS = new Set(['type', 'enum', 'const']);

export function isOfWrongKind({ keyword, alternatives }: Violation): boolean {
  return alternatives ? alternatives.some(isOfWrongKind) : KIND_KEYWORDS.has(keyword);
}

/** A schema's options say more than its type does. */
export function expectedBy(schemas: readonly JsonNode[]): Expected {
  const isListed = (schema: JsonNode): boolean => schema.has('const') || schema.has('enum');
  return {
    types: schemas.flatMap((schema) => (isListed(schema) ? [] : typesOf(schema))),
    options: schemas.flatMap((schema) => schema.get('const') ?? schema.items('enum')).map(({ exact }) => exact),
  };
}

function fits({ exact, value }: JsonNode, { types, options }: Expected): boolean {
  if (types.includes(typeOf(value)) || (types.includes('integer') && kindOf(exact) === 'integer')) return true;
  return options.length > 0 && options.map((option) => stringify(option, true)).includes(stringify(exact, true));
}

/** The value that a string spells, in JSON or the way Python prints it. */
export function parseStringified(text: string): JsonNode | undefined {
  if (!/^\s*(?:[-\d[{]|(?:true|false|null|none)\s*$)/i.test(text)) return undefined;
  const parsed = jsonIn(/^\s*[a-z]/i.test(text) ? text.toLowerCase().replace('none', 'null') : text);
  if (parsed) return parsed;
  return /^\s*[[{]/.test(text) ? readLiteral(text)?.node : undefined;
}

export function kindCause(violation: Violation, setting: ExplainContext): ValueCause {
  const { value: part } = violation;
  const wanted = violation.alternatives
    ? expectedBy(violation.alternatives.map(({ schema }) => schema))
    : getOrCreate(wantedOf, violation.schema, () => expectedBy([violation.schema]));
  const { types, options } = wanted;
  const demand = (): string =>
    types.length > 0
      ? `wants ${listAllowed(types, options)}`
      : `allows ${options.length > 0 ? `only ${listAllowed([], options)}` : 'no value there'}`;
  const cause = (
    id: ValueCause['id'],
    more = '',
    mend?: () => Suggestion,
    what = types.length > 0 ? describeValue : describeBriefly,
  ): ValueCause => ({
    id,
    part,
    violation,
    variant: typeOf(part.value),
    describe: () => `${setting.nameOf(part)} is ${what(part)}, but ${setting.owner} ${demand()}.${more}`,
    suggest: mend,
  });

  if (part.value === null) {
    const isNullable = [violation.schema, ...setting.shapesAt(part).flatMap(({ parts }) => parts)].some(
      (schema) => schema.get('nullable')?.value === true,
    );
    const why = isNullable
      ? ' The schema says "nullable": true, which belongs to OpenAPI and means nothing in JSON Schema. Add "null" to its type.'
      : typesOf(violation.schema).includes('null')
        ? ' Its type has "null", but its enum must list null too.'
        : '';
    if (!isOptional(part, setting)) return cause(types.length > 0 ? 'type' : 'enum', why);
    return cause('null-optional', why || ' It is optional, but not nullable.', () => leaveOut(part));
  }

  const names = options.filter((option) => typeof option === 'string');
  const meant = typeof part.value === 'string' ? nearestTypo(part.value, names) : undefined;
  if (meant !== undefined) {
    const isCase = meant.toLowerCase() === (part.value as string).toLowerCase();
    return cause('enum', isCase ? ' Letter case counts.' : '', () =>
      sendAs(part, JSON.stringify(meant), `as ${formatValue(meant)}`),
    );
  }

  const inner = typeof part.value === 'string' ? parseStringified(part.value) : undefined;
  if (inner && fits(inner, wanted)) {
    if (!isContainer(inner.value))
      return cause('stringified', '', () => sendAs(part, inner.text, `as ${formatValue(inner.exact)}`), describeValue);
    const type = typeOf(inner.value);
    const mend = (): Suggestion => sendAs(part, inner.text, `as a real ${type}`);
    return cause('stringified', '', mend, () => `a string that holds ${withArticle(type)}, ${formatValue(part.exact)}`);
  }

  if (typeof part.value === 'string' && STANDS_FOR_NOTHING.test(part.value) && isOptional(part, setting))
    return cause('null-optional', ' It is optional, and needs no placeholder.', () => leaveOut(part), describeValue);

  if (types.includes('array') && isNumbered(part)) {
    const items = part.children().map(({ text }) => text);
    const mend = (): Suggestion => sendAs(part, `[${items.join(', ')}]`, 'as a real array');
    return cause('type', '', mend, () => 'an object with the keys of an array, "0" and on');
  }

  const [only, second] = isContainer(part.value) ? part.children() : [];
  if (only && !second && only.value !== null && fits(only, wanted)) {
    const shell = isObject(part.value) ? `an object, under the key ${formatValue(only.key)}` : 'an array';
    const mend = (): Suggestion => sendAs(part, only.text, 'without the wrapper');
    return cause('wrapper', '', mend, () => `${describeBriefly(only)} wrapped in ${shell}`);
  }

  const quoted = isContainer(part.value) || typeof part.value === 'string' ? undefined : stringify(part.exact);
  if (quoted !== undefined && (types.includes('string') || options.includes(quoted)))
    return cause('type', '', () => sendAs(part, `"${part.text}"`), describeValue);
  // A string with a comma or a bracket is more likely a whole list than one item.
  if (types.includes('array') && !(typeof part.value === 'string' && /[,[]|^$/.test(part.value)))
    return cause('type', '', () => sendAs(part, `[${part.text}]`, 'as the one item of an array'));
  const holder = types.includes('object') ? soleMember(part, setting) : undefined;
  if (holder !== undefined) {
    const mend = (): Suggestion => sendAs(part, `{${JSON.stringify(holder)}: ${part.text}}`, `inside ${quote(holder)}`);
    return cause('missing-wrapper', ` The value belongs under its key ${quote(holder)}.`, mend);
  }
  const isBroken = typeof part.value === 'string' && !inner && /^\s*[[{]/.test(part.value) && types.length > 0;
  return cause(types.length > 0 ? 'type' : 'enum', isBroken ? ' The text inside it is not valid JSON either.' : '');
}

function isNumbered(part: JsonNode): boolean {
  const keys = isObject(part.value) ? Object.keys(part.value) : [];
  return keys.length > 0 && keys.every((key, index) => key === String(index));
}

/** The one property of the object that should stand here, if the array that does would fit it. */
function soleMember(part: JsonNode, { shapesAt }: ExplainContext): string | undefined {
  const [shape, other] = shapesAt(part);
  if (!Array.isArray(part.value) || other || shape?.names.length !== 1) return undefined;
  const [name] = shape.names;
  return shape.property(name).some((schema) => typesOf(schema).includes('array')) ? name : undefined;
}

function isOptional({ parent, key }: JsonNode, setting: ExplainContext): boolean {
  if (!parent || !isObject(parent.value)) return false;
  const shapes = setting.shapesAt(parent).filter((shape) => shape.declares(String(key)));
  return shapes.length > 0 && shapes.every(({ required }) => !required.has(String(key)));
}
