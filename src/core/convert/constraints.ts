import { copy, setMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { MEASURES, rejectingKeyword } from '../schema/meaning/rejection';
import { kindOf, type Kind, type Shape } from '../schema/meaning/shape';
import { patternHas } from '../schema/pattern';
import { moveToDescription, noteFor } from './notes';
import type { Subset } from './subset';

/** Writes a shape's enum, bounds, pattern and format for one kind of value, as far as the target supports them. */
export function writeConstraints(out: JsonObject, shape: Shape, kind: Kind, subset: Subset): void {
  const lost: JsonNode[] = [];
  const keepFirst = (name: string, isSupported: (value: Json) => boolean): void => {
    for (const keyword of shape.keywords(name)) {
      if (!(name in out) && isSupported(keyword.value)) setMember(out, name, keyword.exact);
      else if (out[name] !== keyword.value) lost.push(keyword);
    }
  };
  const isOwn = (other: Kind): boolean => other === kind || (kind === 'fraction' && other === 'integer');
  const options =
    shape.options && [...shape.options.values()].filter((one) => isOwn(kindOf(one)) && !rejectingKeyword(shape, one));
  const isListable = kind === 'string' || (!subset.isOpenApi && kind !== 'object' && kind !== 'array');
  if (options && isListable) {
    const listed = (out.enum = []);
    options.forEach((option, index) => setMember(listed, index, copy(option)));
  } else {
    if (options && (kind !== 'boolean' || options.length < 2))
      lost.push(...shape.keywords('const'), ...shape.keywords('enum'));
    for (const end of MEASURES[kind] ? ['min', 'max'] : [])
      lost.push(...bound(out, shape, kind, `${end}${MEASURES[kind]}`, subset));
    if (MEASURES[kind] === 'imum') keepFirst('multipleOf', () => subset.keywords.has('multipleOf'));
  }
  if (kind === 'array') lost.push(...shape.keywords('uniqueItems').filter(({ value }) => value === true));
  if (kind === 'string') {
    keepFirst('pattern', (pattern) => !subset.forbiddenInPatterns.some((construct) => patternHas(pattern, construct)));
    keepFirst('format', (format) => subset.formats.includes(format as string));
  }
  if (MEASURES[kind] === 'imum') lost.push(...shape.keywords('format'));
  // A `$ref` means nothing to the model once its target is gone.
  moveToDescription(out, [...lost, ...shape.opaque.filter((keyword) => !noteFor(keyword).includes('$ref'))]);
}

/** Writes one bound. Returns its keyword if the target cannot express it exactly. */
function bound(out: JsonObject, shape: Shape, kind: Kind, name: string, subset: Subset): JsonNode[] {
  const found = shape.bound(name);
  if (!found) return [];
  const { limit, isExclusive, rule } = found;
  const { maxMinItems = Infinity } = subset;
  if (name === 'minItems' && Number(rule.value) > maxMinItems) out.minItems = maxMinItems;
  else if (subset.keywords.has(rule.key as string)) {
    setMember(out, rule.key, limit);
    return [];
  } else if (isExclusive && subset.keywords.has(name)) {
    const isInteger = kind === 'integer' && Number.isSafeInteger(limit);
    setMember(out, name, isInteger ? (limit as number) + (name === 'minimum' ? 1 : -1) : limit);
    if (isInteger) return [];
  }
  return [rule];
}
