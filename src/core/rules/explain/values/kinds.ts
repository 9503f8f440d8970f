import { jsonIn } from '../../../json/embedded';
import { stringify } from '../../../json/exact';
import type { JsonNode } from '../../../json/node';
import { isContainer, isObject, typeOf } from '../../../json/value';
import { readLiteral } from '../../../read/literal';
import { kindOf, typesOf } from '../../../schema/meaning/shape';
import type { Violation } from '../../../schema/violation';
import { quote } from '../../../text';
import { leaveOut, sendAs, type ValueCause, type Suggestion, type ExplainContext } from './cause';
import { expectedBy, type Expected } from './expected';
import { withArticle, describeBriefly, describeValue, formatValue } from './wording';

/** Causes for a value of the wrong type, or one that is not among the options. */

const PLACEHOLDER = /^(?:null|none|nil|undefined|n\/a)?$/i;
const KIND_KEYWORDS = new Set(['type', 'enum', 'const']);

export function isOfWrongKind({ keyword, alternatives }: Violation): boolean {
  return alternatives ? alternatives.some(isOfWrongKind) : KIND_KEYWORDS.has(keyword);
}

function fits({ exact, value }: JsonNode, expected: Expected): boolean {
  const { types } = expected;
  if (types.includes(typeOf(value)) || (types.includes('integer') && kindOf(exact) === 'integer')) return true;
  return expected.hasOption(exact);
}

/** Parses a string that contains a JSON value or a Python literal. */
export function parseStringified(text: string): JsonNode | undefined {
  if (!/^\s*(?:[-\d[{]|(?:true|false|null|none)\s*$)/i.test(text)) return undefined;
  const parsed = jsonIn(/^\s*[a-z]/i.test(text) ? text.toLowerCase().replace('none', 'null') : text);
  if (parsed) return parsed;
  return /^\s*[[{]/.test(text) ? readLiteral(text)?.node : undefined;
}

export function kindCause(violation: Violation, context: ExplainContext): ValueCause {
  const { value: part } = violation;
  const expected = expectedBy((violation.alternatives ?? [violation]).map(({ schema }) => schema));
  const { types, options } = expected;
  const demand = (): string => {
    if (types.length > 0) return `wants ${expected.description}`;
    return options.length > 0 ? `allows only ${expected.description}` : 'allows no value there';
  };
  const cause = (
    id: ValueCause['id'],
    hint = '',
    suggest?: () => Suggestion,
    describePart = types.length > 0 ? describeValue : describeBriefly,
  ): ValueCause => ({
    id,
    part,
    violation,
    variant: typeOf(part.value),
    describe: () => `${context.nameOf(part)} is ${describePart(part)}, but ${context.owner} ${demand()}.${hint}`,
    suggest,
  });

  if (part.value === null) {
    const why = whyNullFails(violation, context);
    if (!isOptional(part, context)) return cause(types.length > 0 ? 'type' : 'enum', why);
    return cause('null-optional', why || ' It is optional, but not nullable.', () => leaveOut(part));
  }

  const text = typeof part.value === 'string' ? part.value : undefined;
  const intended = text === undefined ? undefined : expected.nearestOption(text);
  if (intended !== undefined) {
    const hint = intended.toLowerCase() === text?.toLowerCase() ? ' Letter case matters.' : '';
    return cause('enum', hint, () => sendAs(part, JSON.stringify(intended), `as ${formatValue(intended)}`));
  }

  const inner = text === undefined ? undefined : parseStringified(text);
  if (inner && fits(inner, expected)) {
    if (!isContainer(inner.value))
      return cause('stringified', '', () => sendAs(part, inner.text, `as ${formatValue(inner.exact)}`), describeValue);
    const type = typeOf(inner.value);
    const suggest = (): Suggestion => sendAs(part, inner.text, `as a real ${type}`);
    return cause(
      'stringified',
      '',
      suggest,
      () => `a string that contains ${withArticle(type)}, ${formatValue(part.exact)}`,
    );
  }

  if (text !== undefined && PLACEHOLDER.test(text) && isOptional(part, context))
    return cause('null-optional', ' It is optional, and needs no placeholder.', () => leaveOut(part), describeValue);

  if (types.includes('array') && hasIndexKeys(part)) {
    const items = part.children().map((item) => item.text);
    const suggest = (): Suggestion => sendAs(part, `[${items.join(', ')}]`, 'as a real array');
    return cause('type', '', suggest, () => 'an object with the keys of an array, "0" and on');
  }

  const [only, second] = isContainer(part.value) ? part.children() : [];
  if (only && !second && only.value !== null && fits(only, expected)) {
    const wrapper = isObject(part.value) ? `an object, under the key ${formatValue(only.key)}` : 'an array';
    const suggest = (): Suggestion => sendAs(part, only.text, 'without the wrapper');
    return cause('wrapper', '', suggest, () => `${describeBriefly(only)} wrapped in ${wrapper}`);
  }

  const quoted = isContainer(part.value) || text !== undefined ? undefined : stringify(part.exact);
  if (quoted !== undefined && (types.includes('string') || expected.hasOption(quoted)))
    return cause('type', '', () => sendAs(part, `"${part.text}"`), describeValue);
  // A string with a comma or a bracket is more likely a complete list than one item.
  if (types.includes('array') && !(text !== undefined && /[,[]|^$/.test(text)))
    return cause('type', '', () => sendAs(part, `[${part.text}]`, 'as the one item of an array'));
  const wrapperKey = types.includes('object') ? onlyArrayProperty(part, context) : undefined;
  if (wrapperKey !== undefined) {
    const suggest = (): Suggestion =>
      sendAs(part, `{${JSON.stringify(wrapperKey)}: ${part.text}}`, `inside ${quote(wrapperKey)}`);
    return cause('missing-wrapper', ` The value belongs under its key ${quote(wrapperKey)}.`, suggest);
  }
  const isInvalidJson = text !== undefined && !inner && /^\s*[[{]/.test(text) && types.length > 0;
  return cause(
    types.length > 0 ? 'type' : 'enum',
    isInvalidJson ? ' The text inside it is not valid JSON either.' : '',
  );
}

function whyNullFails({ schema, value }: Violation, { shapesAt }: ExplainContext): string {
  const schemas = [schema, ...shapesAt(value).flatMap(({ parts }) => parts)];
  if (schemas.some((node) => node.get('nullable')?.value === true))
    return ' The schema says "nullable": true, which belongs to OpenAPI and means nothing in JSON Schema. Add "null" to its type.';
  return typesOf(schema).includes('null') ? ' Its type has "null", but its enum must list null too.' : '';
}

function hasIndexKeys(part: JsonNode): boolean {
  const keys = isObject(part.value) ? Object.keys(part.value) : [];
  return keys.length > 0 && keys.every((key, index) => key === String(index));
}

/** If an array was sent for an object whose only property is an array, the name of that property. */
function onlyArrayProperty(part: JsonNode, { shapesAt }: ExplainContext): string | undefined {
  const [shape, other] = shapesAt(part);
  if (!Array.isArray(part.value) || other || shape?.names.length !== 1) return undefined;
  const [name] = shape.names;
  return shape.property(name).some((schema) => typesOf(schema).includes('array')) ? name : undefined;
}

function isOptional({ parent, key }: JsonNode, context: ExplainContext): boolean {
  if (!parent || !isObject(parent.value)) return false;
  const shapes = context.shapesAt(parent).filter((shape) => shape.declares(String(key)));
  return shapes.length > 0 && shapes.every(({ required }) => !required.has(String(key)));
}
