import { copy, setMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { brief } from '../json/wording';
import { MEASURES, rejectingKeyword } from '../schema/meaning/rejection';
import { kindOf, type Kind, type Shape } from '../schema/meaning/shape';
import { patternHas } from '../schema/pattern';
import { locationOf, type Losses } from './losses';
import type { Subset } from './subset';

/** Adds to a schema's description, which is all that a model sees of a keyword that is gone. */
export function appendToDescription(schema: JsonObject, note: string): void {
  schema.description =
    typeof schema.description === 'string' ? `${schema.description.trimEnd()} (${note})` : `(${note})`;
}

export const describeKeyword = (keyword: JsonNode): string => `${keyword.key}: ${brief(keyword, 400)}`;

/** Writes the options, bounds, pattern and format that a shape sets for one kind, as far as the target takes them. */
export function writeConstraints(out: JsonObject, shape: Shape, kind: Kind, subset: Subset, losses: Losses): void {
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
  for (const keyword of lost) {
    if (keyword.key === 'format')
      losses.add(
        'dropped',
        `Moved ${describeKeyword(keyword)} of ${locationOf(keyword.parent!)} into its description.`,
      );
    else losses.remove(keyword, '. Its description now says it');
  }
  if (lost.length > 0) appendToDescription(out, lost.map(describeKeyword).join(', '));
}

/** Writes one bound, and returns its keyword if the target cannot say quite that. */
function bound(out: JsonObject, shape: Shape, kind: Kind, name: string, subset: Subset): JsonNode[] {
  const found = shape.bound(name);
  if (!found) return [];
  const { limit, isExclusive, rule } = found;
  if (name === 'minItems' && Number(rule.value) > (subset.maxMinItems ?? Infinity)) out.minItems = subset.maxMinItems!;
  else if (subset.keywords.has(rule.key as string)) return (setMember(out, rule.key, limit), []);
  else if (isExclusive && subset.keywords.has(name)) {
    const isInteger = kind === 'integer' && Number.isSafeInteger(limit);
    setMember(out, name, isInteger ? (limit as number) + (name === 'minimum' ? 1 : -1) : limit);
    if (isInteger) return [];
  }
  return [rule];
}
