import { distance } from 'fastest-levenshtein';

/** A longer text is not a name, and the cost of comparing grows with the product of the lengths. */
const MAX_NAME_LENGTH = 200;

/** A name without case, separators and quotes, so that `tracking_code` equals `trackingCode`. */
export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[\s_."'`-]/g, '');
}

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.length === b.length && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/**
 * The candidate that `name` probably means. It may differ in case and separators, and by one edit in four letters, up
 * to `maxEdits`. Undefined if no candidate is close, or two are equally close.
 */
export function nearestName(name: string, candidates: Iterable<string>, maxEdits = 3): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const normalized = normalizeName(name);
  let nearest: string | undefined;
  let minEdits = Infinity;
  for (const candidate of candidates) {
    const other = normalizeName(candidate);
    const allowed = Math.min(maxEdits, Math.floor(Math.max(normalized.length, other.length) / 4));
    if (Math.abs(normalized.length - other.length) > allowed) continue;
    const edits = normalized !== other && isSwap(normalized, other) ? 1 : distance(normalized, other);
    if (edits > allowed || edits > minEdits || candidate === nearest) continue;
    nearest = edits < minEdits ? candidate : undefined;
    minEdits = edits;
  }
  return nearest;
}

/** Like `nearestName`, but different digits are not a typo: `line1` does not mean `line2`. */
export function nearestTypo(name: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  const nearest = nearestName(name, candidates, maxEdits);
  return nearest?.replace(/\D/g, '') === name.replace(/\D/g, '') ? nearest : undefined;
}
