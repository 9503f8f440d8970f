import type { Passage } from '../json/passage';
import { MAY_BE_ERROR } from './error-text';
import { Harvest } from './harvest';
import type { Envelope, Reading } from './reading';
import { replaceAll } from './rewrite';
import { Scanner } from './scanner';

// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;

/** Finds every document in a text, however it is written, and says what else was there. `outer` is the text's own envelope. */
export function readText(passage: Passage, outer: Envelope = {}): Reading {
  const harvest = new Harvest(outer);
  new Scanner(passage.text.includes('\x1b') ? replaceAll(passage, TERMINAL_CODE) : passage, harvest).run();
  return harvest.finish();
}

const OPENING = /[{[](?:\s|\\[nrt]){0,80}(?:\\*["'{]|\w{1,80}: )|\w\(\s{0,80}\w{1,80}=/;

/** A quick test of whether `readText` could find anything in a string. */
export function mayHoldDocument(text: string): boolean {
  return text.length > 20 && (OPENING.test(text) || MAY_BE_ERROR.test(text));
}
