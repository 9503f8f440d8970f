import type { Passage } from '../json/passage';
import type { ErrorPatterns } from './error-text';
import { DocumentCollector, type OnDocument } from './collector';
import type { Envelope, ExtractedDocument, OpenTextReader, ReadResult } from './types';
import { replaceAll } from './rewrite';
import { Scanner } from './scanner';

// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;
/** A color code copied from a web page, where the escape character is missing or replaced by a symbol. */
const BARE_COLOR = /[␛\ufffd]?(?<!\\(?:u001[bB]|x1[bB]|033|e))\[\d{1,2}(?:;\d{1,3}){0,5}m/g;
const STARTS_COLORED = /^[^"'\n]{0,200}\[\d{1,2}(?:;\d{1,3}){0,5}m/m;

export function withoutColors(passage: Passage): Passage {
  if (passage.text.includes('\x1b')) return replaceAll(passage, TERMINAL_CODE);
  return STARTS_COLORED.test(passage.text.slice(0, 2000)) ? replaceAll(passage, BARE_COLOR) : passage;
}

/** Old Mac editors and some terminals end lines with a carriage return alone. */
export function withLineFeeds(passage: Passage): Passage {
  if (passage.text.includes('\n') || !passage.text.includes('\r')) return passage;
  return { text: passage.text.replaceAll('\r', '\n'), span: (start, end) => passage.span(start, end) };
}

/**
 * Calls `onDocument` for each document in a text, in any syntax. `outer` is the envelope of the text itself.
 * With `errorPatterns`, a provider's error in plain text is a document too.
 */
export function scanText(
  passage: Passage,
  onDocument: OnDocument,
  outer: Envelope = {},
  errorPatterns?: ErrorPatterns,
  openTextReader?: OpenTextReader,
): Omit<ReadResult, 'documents'> {
  const collector = new DocumentCollector(onDocument, outer, openTextReader);
  new Scanner(withoutColors(withLineFeeds(passage)), collector, errorPatterns).run();
  collector.flushError();
  return { issues: collector.issues, skipped: collector.skipped };
}

/** Like `scanText`, but returns all documents. */
export function readText(passage: Passage, errorPatterns?: ErrorPatterns): ReadResult {
  const documents: ExtractedDocument[] = [];
  const result = scanText(
    passage,
    (document) => {
      documents.push(document);
      return true;
    },
    {},
    errorPatterns,
  );
  return { documents, ...result };
}

const OPENING = /[{[](?:\s|\\[nrt]){0,80}(?:\\*["'{]|\w{1,80}: )|\w\(\s{0,80}\w{1,80}=/;

/** A fast check of whether `scanText` could find anything in a string. */
export function mayContainDocument(text: string, { hint }: ErrorPatterns): boolean {
  return text.length > 20 && (OPENING.test(text) || hint.test(text));
}
