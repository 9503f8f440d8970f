import { distance } from 'fastest-levenshtein';

/** A longer text is not a name, and the cost of comparing grows with the product of the lengths. */
export const MAX_NAME_LENGTH = 200;
export const MAX_EDITS = 3;

export interface Name {
  text: string;
  normalized: string;
}

/** A name without case, separators and quotes, so that `tracking_code` equals `trackingCode`. */
export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[\s_."'`-]/g, '');
}

export function toName(text: string): Name {
  return { text, normalized: normalizeName(text) };
}

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.length === b.length && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** The candidates that need the fewest edits: at most one in four letters, and at most `maxEdits`. */
export function closestNames(normalized: string, candidates: Iterable<Name>, maxEdits: number): string[] {
  let closest: string[] = [];
  let minEdits = maxEdits;
  for (const { text, normalized: other } of candidates) {
    const allowed = Math.min(minEdits, Math.floor(Math.max(normalized.length, other.length) / 4));
    if (Math.abs(normalized.length - other.length) > allowed) continue;
    const edits = normalized !== other && isSwap(normalized, other) ? 1 : distance(normalized, other);
    if (edits > allowed) continue;
    if (edits < minEdits) closest = [];
    closest.push(text);
    minEdits = edits;
  }
  return closest;
}

/**
 * The candidate that `name` probably means. It may differ in case and separators, and by a few edits. Undefined if no
 * candidate is close, or two are equally close. To search one list many times, use a `NameIndex`.
 */
export function nearestName(name: string, candidates: Iterable<string>, maxEdits = MAX_EDITS): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const [first, ...others] = closestNames(normalizeName(name), Array.from(candidates, toName), maxEdits);
  return others.every((other) => other === first) ? first : undefined;
}

/** Different digits are not a typo: `line1` does not mean `line2`. */
export function hasSameDigits(a: string, b: string): boolean {
  return a.replace(/\D/g, '') === b.replace(/\D/g, '');
}

/** Like `nearestName`, but the digits must be the same. */
export function nearestTypo(name: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  const nearest = nearestName(name, candidates, maxEdits);
  return nearest !== undefined && hasSameDigits(nearest, name) ? nearest : undefined;
}
