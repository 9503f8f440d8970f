import { getOrCreate } from '../core/collections';
import type { JsonNode, Place } from '../core/json/node';
import type { Span } from '../core/json/passage';
import { LIMITS } from '../core/limits';
import type { Finding, Fix, Severity } from '../core/rules/finding';

/** A finding as the page shows it, in Calls, Format, Arguments and Result. */
export interface FindingView {
  rule: string;
  severity: Severity;
  message: string;
  /** There are several when equal problems were grouped. */
  places: Span[];
  /** The violated keyword, in each schema that has it. */
  schemaPlaces: Span[];
  /** A fix is computed on request, and is not offered if it fails validation. */
  mayHaveFix: boolean;
}

export interface FindingsView {
  findings: FindingView[];
  /** Includes the findings past the limit, which are not in `findings`. */
  findingCount: number;
  mayFixAll: boolean;
}

/** The index of one finding, or all findings at once. */
export type FixId = number | 'all';

const MAX_HIGHLIGHTED_VALUE = 200;

/** The keyword with its value, or only the keyword if the value is long. */
function keywordSpan(keyword: JsonNode): Span {
  const key = keyword.keySpan();
  const isLong = keyword.text.length > MAX_HIGHLIGHTED_VALUE || keyword.text.includes('\n');
  return isLong ? key : { ...key, end: keyword.span().end };
}

/** A finding that was cached keeps its place, so a small change to a large run locates only the new ones. */
const spans = new WeakMap<Place, Span>();
const spanOf = (place: Place): Span => getOrCreate(spans, place, () => place.span());

/** Limits the number of findings and places, because each place needs a search in the text. */
export function locateFindings<T extends Finding>(findings: readonly T[]): { finding: T; places: Span[] }[] {
  let remaining: number = LIMITS.groupedPlaces;
  return findings.slice(0, LIMITS.listedFindings).map((finding) => {
    const others = finding.otherPlaces?.slice(0, remaining) ?? [];
    remaining -= others.length;
    return { finding, places: finding.place ? [finding.place, ...others].map(spanOf) : [] };
  });
}

export function viewFindings(all: readonly (Finding & { secondSchemaRule?: JsonNode })[]): FindingsView {
  const findings = locateFindings(all).map(({ finding, places }): FindingView => {
    const { rule, severity, message, schemaRule, secondSchemaRule, fix } = finding;
    const schemaPlaces = [schemaRule, secondSchemaRule].filter((keyword) => keyword !== undefined).map(keywordSpan);
    return { rule, severity, message, places, schemaPlaces, mayHaveFix: fix !== undefined };
  });
  return { findings, findingCount: all.length, mayFixAll: all.some(({ fixAll }) => fixAll) };
}

/** For `all`, gives one fix for the arguments and one for the result, where they exist. */
export async function computeFixes(findings: readonly Finding[], id: FixId): Promise<Fix[]> {
  // The last `fixAll` of a value is for the server's schema, which is usually the stricter one.
  const fixAllByPart = new Map(findings.flatMap(({ part, fixAll }) => (fixAll ? [[part, fixAll]] : [])));
  const pending = id === 'all' ? [...fixAllByPart.values()] : [findings[id]?.fix];
  const fixes = await Promise.all(pending.map(async (compute) => compute?.()));
  return fixes.filter((fix) => fix !== undefined);
}
