import { slice, type Passage, type Range } from '../json/passage';
import { ParseAttempt, markGaps, readJson, type ParsedValue } from './attempt';
import { matchAt } from './cursor';
import type { LenientReader, LenientResult } from './lenient-reader';
import type { DocumentForm } from './paste-parser';
import { readTruncated } from './truncation';

/** A place where a document may start. */
export interface Candidate {
  start: number;
  form: DocumentForm;
  line: Range;
  /** The text before it, from the start of the line or the end of the previous document. */
  prefix: string;
  isFirstInLine: boolean;
  /** Strict JSON already failed here. */
  isNotJson: boolean;
}

type Placed = [start: number, LenientResult];

const LABEL = /\w+=(?=[{[])/y;
const MESSAGE_CLASS = /Message(?:Chunk)? $/;
/** LangChain.js prints a message as JSON, with a string in place of each value that is nested too deeply. */
const QUOTED_PLACEHOLDER = /(?<=")\[(?:Object|Array)\](?=")/g;
const NEXT_FIELD = /,? \w+=/y;
const CLOSING_BRACE = /,?\s*\}/y;
const STARTS_AS_DOCUMENT = /^[\s[{]*(?:["']|\w+: )/;

/** Reads a document with the strictest parser that accepts it. Its start may differ a little from the candidate's. */
export function readDocument(passage: Passage, candidate: Candidate, lenientReader: LenientReader): Placed {
  const { start, form, line, prefix } = candidate;
  const fast = form === 'pairs' ? afterLabel(passage, start) : atBracket(passage, candidate);
  const [from, result] = fast ?? [start, lenientReader.read(start, form, line)];
  if (!result.node) return [from, result];
  if (result.isDump || MESSAGE_CLASS.test(prefix)) markGaps(result, QUOTED_PLACEHOLDER, 'elided', 'JavaScript');
  if (form === 'pairs' && !fast && matchAt(CLOSING_BRACE, passage.text, result.end)) markTail(result);
  return [from, result];
}

/** Members followed by `}` are the end of an object, so other members may be missing from the paste. */
function markTail(value: ParsedValue): void {
  const { document } = value.node;
  document.gaps = [...document.gaps, document.passage.text.length - 1];
  value.isTail = true;
}

function atBracket(passage: Passage, candidate: Candidate): Placed | undefined {
  const { start, form, line, prefix, isFirstInLine, isNotJson } = candidate;
  if (form !== 'value' || !/[{[]/.test(passage.text.charAt(start))) return undefined;
  const json = (): Placed | undefined => placed(start, 0, isNotJson ? undefined : readJson(passage, start));
  const truncated = (): Placed | undefined =>
    isFirstInLine ? placed(start, start, readTruncated(slice(passage, start, line.end))) : undefined;
  // Claude Desktop truncates at any position. In other valid JSON, a truncation marker is the tool's own text.
  if (prefix.includes('Message from')) return truncated() ?? json();
  return json() ?? (/["']$/.test(prefix) ? inString(passage, start - 1) : undefined) ?? truncated();
}

/** Reads `body={…}` with the faster JSON parser, unless more fields follow it. */
function afterLabel(passage: Passage, label: number): Placed | undefined {
  if (!matchAt(LABEL, passage.text, label)) return undefined;
  const start = LABEL.lastIndex;
  const json = readJson(passage, start);
  return json && !matchAt(NEXT_FIELD, passage.text, json.end) ? [start, json] : undefined;
}

function inString(passage: Passage, quote: number): Placed | undefined {
  const string = new ParseAttempt(slice(passage, quote), 'value').value();
  return STARTS_AS_DOCUMENT.test(string?.node.content()?.text ?? '') ? placed(quote, quote, string) : undefined;
}

/** `origin` is the offset that the value's `end` is relative to. */
function placed(start: number, origin: number, value: ParsedValue | undefined): Placed | undefined {
  return value && [start, { ...value, end: origin + value.end }];
}
