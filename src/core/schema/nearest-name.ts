import { distance } from 'fastest-levenshtein';

/** Longer texts are prose, not names, and comparing them costs their lengths multiplied. */
const LONGEST_NAME = 200;

/** A name without its case, separators and stray quotes, so that `tracking_code` and `trackingCode` are the same. */
export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[\s_."'`-]/g, '');
}

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.length === b.length && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/**
 * The one candidate that `name` was probably meant to be: the same but for case and separators, or a slip of
 * at most one letter in four away, and never more than `most`. Undefined when none is close, or two are equally so.
 */
export function nearestName(name: string, candidates: Iterable<string>, most = 3): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const folded = normalizeName(name);
  let nearest: string | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const other = normalizeName(candidate);
    const allowed = Math.min(most, Math.floor(Math.max(folded.length, other.length) / 4));
    if (Math.abs(folded.length - other.length) > allowed) continue;
    const edits = folded === other ? 0 : isSwap(folded, other) ? 1 : distance(folded, other);
    if (edits > allowed || edits > least || candidate === nearest) continue;
    nearest = edits < least ? candidate : undefined;
    least = edits;
  }
  return nearest;
}

/** Like `nearestName`, where a digit more or less makes another name and not a slip: `line1` is not `line2`. */
export function nearestTypo(name: string, candidates: Iterable<string>, most?: number): string | undefined {
  const nearest = nearestName(name, candidates, most);
  return nearest?.replace(/\D/g, '') === name.replace(/\D/g, '') ? nearest : undefined;
}
