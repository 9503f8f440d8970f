import { slice, type Passage } from '../json/passage';
import { matchAt } from './cursor';
import { replaceAll } from './rewrite';
import type { Unwrapped } from './unwrap';

interface Encoding {
  start: RegExp;
  end: RegExp;
  escape: RegExp;
}

const PLAIN: Record<string, string> = {
  '""': '"',
  '&quot;': '"',
  '&#39;': "'",
  '&#x27;': "'",
  '&lt;': '<',
  '&gt;': '>',
  '&amp;': '&',
};
const ENCODINGS: Encoding[] = [
  // A cell of a CSV export. It ends at the last quote of an odd number in a row.
  { start: /(?<=")[[{\s]{1,80}""\w/y, end: /(?<=(?<!")(?:""){0,20})"(?!")|$/g, escape: /""/g },
  { start: /[[{\s]{1,80}&quot;/y, end: /[<"]|\n```|$/g, escape: /&(?:quot|#39|#x27|lt|gt|amp);/g },
];

/** The document at `start` decoded, if its quotes are escaped as in CSV or HTML. */
export function readEncoded(passage: Passage, start: number): Unwrapped | undefined {
  const encoding = ENCODINGS.find((one) => matchAt(one.start, passage.text, start));
  if (!encoding) return undefined;
  const end = matchAt(encoding.end, passage.text, start)!.index;
  return { body: replaceAll(slice(passage, start, end), encoding.escape, (escape) => PLAIN[escape]!), end };
}
