import { equal } from '../json/exact';
import type { JsonNode } from '../json/node';
import { childPointer } from '../json/pointer';
import { briefMember } from '../json/wording';
import { LIMITS } from '../limits';
import { isCheckedFormat } from '../schema/formats';
import { Inclusion, type InclusionOptions } from '../schema/compare/inclusion';
import { describeMismatch, isAboutAnyName } from '../schema/compare/mismatch';
import { draftOf, type SchemaDraft } from '../schema/dialect';
import { findKeywordErrors } from '../schema/keyword-errors';
import { keywordsOf } from '../schema/keywords';
import { rejectingKeywordAmong } from '../schema/meaning/rejection';
import type { Kind, Shape } from '../schema/meaning/shape';
import { formatNumber, list, shorten } from '../text';
import { jsonTextNote, noteFor } from './notes';
import { pairPositions, type Position, type PositionPair } from './positions';

/** One difference between a converted tool and the original. */
export interface Loss {
  /**
   * `loosened`: it accepts values that the original rejects. `narrowed`: the reverse.
   * `reshaped`: the host must convert calls back. `nulls`: the host must remove the nulls that strict mode adds.
   * `dropped`: something was removed that does not affect validation.
   */
  kind: 'reshaped' | 'loosened' | 'narrowed' | 'nulls' | 'dropped';
  message: string;
}

const CONTAINERS: Kind[] = ['object', 'array'];
/** Not keywords of draft 2020-12, but shapes follow them, so their content is compared where it applies. */
const FOLLOWED = new Set(['$defs', 'definitions', 'additionalItems', 'dependencies']);

const placeOf = (pointer: string): string => shorten(pointer, 200) || 'the root';
const listAll = (items: Iterable<string>): string => list([...new Set(items)], 'and', Infinity);
const descriptionsOf = ({ parts }: Pick<Shape, 'parts'>): string =>
  parts.map((part) => part.string('description')).join('\n');
const isJsonText = (shape: Shape, kind: Kind): boolean => descriptionsOf(shape).includes(jsonTextNote(kind));
const isNullable = (shape: Shape): boolean => shape.keywords('nullable').some(({ value }) => value === true);
const objectShapes = ({ shapes }: Position): Shape[] => shapes.filter(({ kinds }) => kinds.includes('object'));
const isClosed = (shape: Shape): boolean => shape.property().some(({ value }) => value === false);
const acceptsNull = (shape: Shape, name: string): boolean =>
  !rejectingKeywordAmong(shape.root, shape.property(name), null);

function isMentioned(keyword: JsonNode, description: string): boolean {
  if (keyword.key === 'description' && typeof keyword.value === 'string')
    return description.includes(keyword.value.trim());
  return description.includes(`${keyword.key}: `) && description.includes(noteFor(keyword));
}

/** The keywords that comparing accepted values does not cover: annotations, and unknown or invalid keywords. */
function keywordLosses({ pointer, before, after }: PositionPair, draft: SchemaDraft): Loss[] {
  const description = descriptionsOf(after);
  const place = placeOf(pointer);
  return before.parts.flatMap((part) => {
    const known = new Set(keywordsOf(part, draft).map(({ key }) => key));
    return part.children().flatMap((keyword): Loss[] => {
      const { key, value } = keyword;
      const errors = known.has(key) ? findKeywordErrors(keyword, draft) : [];
      const isCompared = known.has(key) && errors.length === 0 && (key !== 'format' || isCheckedFormat(value));
      if (isCompared || FOLLOWED.has(String(key))) return [];
      const isKept = after.parts.some((other) => other.has(key) && equal(other.get(key)?.exact, keyword.exact));
      if (isKept) return [];
      if (errors.length > 0)
        return errors.map(([invalid]) => ({
          kind: 'dropped',
          message: `Fixed or removed ${briefMember(invalid)} of ${place}, which is not valid.`,
        }));
      if (key === 'nullable' && value === true && after.shapes.some(({ kinds }) => kinds.includes('null')))
        return [
          {
            kind: 'loosened',
            message: `${place} accepts null for "nullable": true, which JSON Schema validators ignore in the original.`,
          },
        ];
      if (!isMentioned(keyword, description))
        return [{ kind: 'dropped', message: `Left out ${briefMember(keyword)} of ${place}.` }];
      return key === 'description'
        ? []
        : [{ kind: 'dropped', message: `Moved ${briefMember(keyword)} of ${place} into its description.` }];
    });
  });
}

function jsonTextLosses({ pointer, before, after }: PositionPair): Loss[] {
  const isAdded = (kind: Kind): boolean =>
    after.shapes.some((shape) => isJsonText(shape, kind)) && !before.shapes.some((shape) => isJsonText(shape, kind));
  return CONTAINERS.filter(isAdded).map((kind) => ({
    kind: 'reshaped',
    message: `${placeOf(pointer)} is sent as a string that contains a JSON ${kind}. Parse it in each call, and validate it against the original.`,
  }));
}

/** Optional properties that became required and nullable. */
function nullLosses(pairs: PositionPair[]): Loss[] {
  const changed = pairs.flatMap(({ pointer, before, after }) => {
    const nullable = new Set(
      objectShapes(after).flatMap((shape) => [...shape.required.keys()].filter((name) => acceptsNull(shape, name))),
    );
    return objectShapes(before).flatMap((shape) =>
      shape.names
        .filter((name) => nullable.has(name) && !shape.required.has(name))
        .map((name) => ({ place: placeOf(childPointer(pointer, name)), hadNull: acceptsNull(shape, name) })),
    );
  });
  const all = listAll(changed.map(({ place }) => place));
  const ambiguous = listAll(changed.flatMap(({ place, hadNull }) => (hadNull ? place : [])));
  const losses: Loss[] = [];
  if (all)
    losses.push({
      kind: 'nulls',
      message: `The model now sends null instead of omitting ${all}. Remove these nulls from calls.`,
    });
  if (ambiguous)
    losses.push({
      kind: 'narrowed',
      message: `For ${ambiguous}, an intended null now looks the same as an omitted value.`,
    });
  return losses;
}

function closedObjectLosses(pairs: PositionPair[]): Loss[] {
  const closed = pairs.filter(
    ({ before, after }) => !objectShapes(before).every(isClosed) && objectShapes(after).some(isClosed),
  );
  const isEmpty = ({ pointer, after }: PositionPair): boolean =>
    pointer === '' && after.shapes.every(({ names }) => names.length === 0);
  if (closed.some(isEmpty))
    return [
      {
        kind: 'narrowed',
        message:
          'The model can send no arguments now. The original declares no properties, but accepts undeclared ones.',
      },
    ];
  const places = listAll(closed.map(({ pointer }) => placeOf(pointer)));
  return places ? [{ kind: 'narrowed', message: `Undeclared properties are no longer accepted in ${places}.` }] : [];
}

/** Whether another function of this file lists the difference in this kind of value. */
const isListedSeparately: InclusionOptions['skips'] = (shape, kind, others) => {
  if (kind === 'null') return others.some(isNullable);
  if (kind === 'string') return CONTAINERS.some((container) => isJsonText(shape, container));
  return CONTAINERS.includes(kind) && others.some((other) => isJsonText(other, kind));
};

/** Every keyword for which it cannot be proved that both schemas accept the same values. */
function valueLosses(before: JsonNode, after: JsonNode, pairs: PositionPair[], nullMeansAbsent: boolean): Loss[] {
  const options = { maxMismatches: LIMITS.conversionDifferences, skips: isListedSeparately };
  const loosened = new Inclusion(after, before, {
    ...options,
    strict: nullMeansAbsent ? 'inner' : undefined,
  }).findMismatches();
  const narrowed = new Inclusion(before, after, { ...options, strict: 'outer' }).findMismatches();
  const descriptions = new Map(
    pairs.flatMap((pair) => pair.before.parts.map(({ value }) => [value, pair.after] as const)),
  );
  const losses = loosened.map((mismatch): Loss => {
    const position = mismatch.rule.parent && descriptions.get(mismatch.rule.parent.value);
    const remark =
      position && isMentioned(mismatch.rule, descriptionsOf(position)) ? ' The description now mentions it.' : '';
    return { kind: 'loosened', message: `Only the original ${describeMismatch(mismatch)}.${remark}` };
  });
  for (const mismatch of narrowed.filter((one) => !isAboutAnyName(one)))
    losses.push({ kind: 'narrowed', message: `Only the converted schema ${describeMismatch(mismatch)}.` });
  for (const [kind, mismatches] of [
    ['loosened', loosened],
    ['narrowed', narrowed],
  ] as const) {
    if (mismatches.length >= options.maxMismatches)
      losses.push({ kind, message: `The list stops after ${formatNumber(options.maxMismatches)} differences.` });
  }
  return losses;
}

/** Compares a schema with its conversion. It knows nothing of the steps between them, so none can hide a loss. */
export function schemaLosses(before: JsonNode, after: JsonNode, nullMeansAbsent = false): Loss[] {
  if (equal(before.exact, after.exact)) return [];
  const pairs = pairPositions(before, after);
  const draft = draftOf(before);
  const losses = [
    ...pairs.flatMap(jsonTextLosses),
    ...valueLosses(before, after, pairs, nullMeansAbsent),
    ...pairs.flatMap((pair) => keywordLosses(pair, draft)),
    ...(nullMeansAbsent ? nullLosses(pairs) : []),
    ...closedObjectLosses(pairs),
  ];
  return [...new Map(losses.map((loss) => [loss.message, loss])).values()];
}
