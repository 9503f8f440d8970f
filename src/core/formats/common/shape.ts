import type { JsonNode } from '../../json/node';
import { isObject, typeOf, type JsonType } from '../../json/value';
import { brief } from '../../json/wording';
import { list } from '../../text';
import { field } from './fields';

/** A part of a published type. What it does not mention is allowed, because providers keep adding fields and types. */
export interface RequestShape {
  types?: readonly JsonType[];
  /** For a string. */
  pattern?: RegExp;
  maxLength?: number;
  /** For a string or an array. */
  isNonEmpty?: boolean;
  required?: readonly string[];
  forbidden?: readonly string[];
  fields?: Readonly<Record<string, RequestShape>>;
  items?: RequestShape;
  /** Further requirements, by the value of the object's `type`. */
  byType?: Readonly<Record<string, RequestShape>>;
  /** Values of the object's `type` that belong to other APIs. */
  foreignTypes?: readonly string[];
}

/** A value, and what is wrong with it as the predicate of a sentence. */
export type RequestMismatch = [node: JsonNode, problem: string];

export const STRING: RequestShape = { types: ['string'] };
export const OBJECT: RequestShape = { types: ['object'] };

/** An object that must have these fields. */
export function withFields(fields: Record<string, RequestShape>): RequestShape {
  return { types: ['object'], required: Object.keys(fields), fields };
}

const withArticle = (type: string): string => `${/^[ao]/.test(type) ? 'an' : 'a'} ${type}`;

function describeOwnProblem(node: JsonNode, shape: RequestShape): string | undefined {
  const { value } = node;
  if (shape.types && !shape.types.includes(typeOf(value)))
    return `is ${brief(node)}, but must be ${list(shape.types.map(withArticle), 'or')}`;
  if (shape.isNonEmpty && (value === '' || (Array.isArray(value) && value.length === 0))) return 'is empty';
  if (typeof value === 'string') {
    if (value.length > (shape.maxLength ?? Infinity))
      return `is ${value.length} characters long, and the maximum is ${shape.maxLength}`;
    return shape.pattern?.test(value) === false ? `is ${brief(node)}, which is not allowed` : undefined;
  }
  if (!isObject(value)) return undefined;
  if (typeof value.type === 'string' && shape.foreignTypes?.includes(value.type))
    return `has "type": "${value.type}", which this API does not accept there`;
  const missing = shape.required?.find((name) => !field(node, name));
  if (missing) return `has no ${missing}`;
  const extra = shape.forbidden?.find((name) => node.present(name));
  return extra && `has the field ${extra}`;
}

/** The first part of a value that does not fit. Null counts as unset, and what the paste omits fits. */
export function findMismatch(node: JsonNode, shape: RequestShape): RequestMismatch | undefined {
  const problem = describeOwnProblem(node, shape);
  if (problem) return node.hasGap() ? undefined : [node, problem];
  const { fields, items, byType } = shape;
  for (const name in fields) {
    const [member, memberShape] = [field(node, name), fields[name]];
    const mismatch = member && memberShape && findMismatch(member, memberShape);
    if (mismatch) return mismatch;
  }
  for (const item of items ? node.items() : []) {
    const mismatch = items && findMismatch(item, items);
    if (mismatch) return mismatch;
  }
  const variant = byType?.[node.string('type') ?? ''];
  return variant && findMismatch(node, variant);
}
