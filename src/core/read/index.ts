import type { Passage } from '../json/passage';
import { MAY_BE_ERROR } from './error-text';
import { DocumentCollector, type OnDocument } from './collector';
import type { Envelope, ExtractedDocument, ReadResult } from './types';
import { replaceAll } from './rewrite';
import { Scanner } from './scanner';

// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;
/** A web page drops the escape character, or shows a sign for it. */
const BARE_COLOR = /[␛\ufffd]?(?<!\\(?:u001[bB]|x1[bB]|033|e))\[\d{1,2}(?:;\d{1,3}){0,5}m/g;
const STARTS_COLORED = /^[^"'\n]{0,200}\[\d{1,2}(?:;\d{1,3}){0,5}m/m;

function withoutColors(passage: Passage): Passage {
  if (passage.text.includes('\x1b')) return replaceAll(passage, TERMINAL_CODE);
  return STARTS_COLORED.test(passage.text.slice(0, 2000)) ? replaceAll(passage, BARE_COLOR) : passage;
}

/** Old Mac editors and some terminals end lines with a carriage return alone. */
function withLineFeeds(passage: Passage): Passage {
  if (passage.text.includes('\n') || !passage.text.includes('\r')) return passage;
  return { text: passage.text.replaceAll('\r', '\n'), span: (start, end) => passage.span(start, end) };
}

/**
 * Hands each document in a text, however it is written, to `onFound`, and says what else was there.
 * `outer` is the envelope of the text itself.
 */
export function scanText(
  passage: Passage,
  onDocument: OnDocument,
  outer: Envelope = {},
): Omit<ReadResult, 'documents'> {
  const collector = new DocumentCollector(onDocument, outer);
  new Scanner(withoutColors(withLineFeeds(passage)), collector).run();
  collector.flushError();
  return { issues: collector.issues, skipped: collector.skipped };
}

/** Like `scanText`, but keeps every document. */
export function readText(passage: Passage): ReadResult {
  const documents: ExtractedDocument[] = [];
  return { documents: documents, ...scanText(passage, (document) => documents.push(document) > 0) };
}

const OPENING = /[{[](?:\s|\\[nrt]){0,80}(?:\\*["'{]|\w{1,80}: )|\w\(\s{0,80}\w{1,80}=/;

/** A quick test of whether `readText` could find anything in a string. */
export function mayContainDocument(text: string): boolean {
  return text.length > 20 && (OPENING.test(text) || MAY_BE_ERROR.test(text));
}
