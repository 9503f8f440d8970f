import { slice, type Passage } from '../json/passage';
import { matchAt } from './cursor';
import { replaceAll } from './rewrite';
import type { Unwrapped } from './unwrap';

const PLAIN: Record<string, string> = {
  '""': '"',
  '&quot;': '"',
  '&#39;': "'",
  '&#x27;': "'",
  '&lt;': '<',
  '&gt;': '>',
  '&amp;': '&',
};
const ENCODINGS: { start: RegExp; end: RegExp; escape: RegExp }[] = [
  // A CSV cell. Quotes inside it are doubled, so it ends after an odd number of consecutive quotes.
  { start: /(?<=")[[{\s]{1,80}""\w/y, end: /(?<=(?<!")(?:""){0,20})"(?!")/g, escape: /""/g },
  { start: /[[{\s]{1,80}&quot;/y, end: /[<"]|\n```/g, escape: /&(?:quot|#39|#x27|lt|gt|amp);/g },
];

/** Decodes the document at `start` if its quotes are escaped as in CSV or HTML. */
export function readEncoded(passage: Passage, start: number): Unwrapped | undefined {
  const encoding = ENCODINGS.find((one) => matchAt(one.start, passage.text, start));
  if (!encoding) return undefined;
  const end = matchAt(encoding.end, passage.text, start)?.index ?? passage.text.length;
  return { body: replaceAll(slice(passage, start, end), encoding.escape, (escape) => PLAIN[escape] ?? escape), end };
}
