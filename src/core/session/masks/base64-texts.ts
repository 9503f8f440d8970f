import { fromBase64 } from '../../base64';
import type { Range } from '../../json/passage';

const BASE64_STRING =
  /["'](?:data:[\w/+.;=-]{1,80};base64,)?([A-Za-z\d+/]{24}[A-Za-z\d+/\r\n]*={0,2})[\r\n]{0,2}(?=["'])/dg;

/** Undefined for binary data, invalid base64 and a single word, which is more likely an encoded secret than a text. */
function decodeIfText(base64: string): string | undefined {
  if (/[^\s!-~\x80-\xf4]/.test(atob(base64.slice(0, 24)))) return undefined;
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fromBase64(base64));
    return /[\s"]/.test(text.trim()) ? text : undefined;
  } catch {
    return undefined;
  }
}

/** The quoted base64 strings that contain text, such as HAR bodies. */
export function* base64TextsIn(text: string): Iterable<Range & { decoded: string }> {
  for (const { 1: base64 = '', indices } of text.matchAll(BASE64_STRING)) {
    const [range, decoded] = [indices?.[1], decodeIfText(base64)];
    if (range && decoded) yield { start: range[0], end: range[1], decoded };
  }
}
