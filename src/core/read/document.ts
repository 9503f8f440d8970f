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
  /** The text before it, back to the start of the line or to the document before. */
  prefix: string;
  isFirstInLine: boolean;
  /** Clean JSON was already tried here. */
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

/** Reads the document at a site in the strictest way that fits it. It may turn out to start a little to either side. */
export function readDocument(passage: Passage, candidate: Candidate, lenientReader: LenientReader): Placed {
  const { start, form, line } = candidate;
  const isBracket = form === 'value' && /[{[]/.test(passage.text.charAt(start));
  const quick = isBracket ? atBracket(passage, candidate) : form === 'pairs' ? afterLabel(passage, start) : undefined;
  const [from, outcome] = quick ?? [start, lenientReader.read(start, form, line)];
  if (outcome.node && (outcome.isDump || MESSAGE_CLASS.test(candidate.prefix)))
    markGaps(outcome, QUOTED_PLACEHOLDER, 'elided', 'JavaScript');
  if (outcome.node && form === 'pairs' && !quick && matchAt(CLOSING_BRACE, passage.text, outcome.end))
    markTail(outcome);
  return [from, outcome];
}

/** Members that a brace closes are the end of an object, so what they lack may have stood above the paste. */
function markTail(value: ParsedValue): void {
  const { document } = value.node;
  document.gaps = [...document.gaps, document.passage.text.length - 1];
  value.isTail = true;
}

function atBracket(passage: Passage, { start, line, prefix, isFirstInLine, isNotJson }: Candidate): Placed | undefined {
  const json = (): Placed | undefined => placed(start, 0, isNotJson ? undefined : readJson(passage, start));
  const truncated = (): Placed | undefined =>
    isFirstInLine ? placed(start, start, readTruncated(slice(passage, start, line.end))) : undefined;
  // Claude Desktop cuts anywhere. In other clean JSON, such a marker is the tool's own text.
  if (prefix.includes('Message from')) return truncated() ?? json();
  return json() ?? (/["']$/.test(prefix) ? inString(passage, start - 1) : undefined) ?? truncated();
}

/** `body={…}` is read as JSON, which is quicker, unless it is one of several fields. */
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

/** `origin` is the offset from which the value's end was counted. */
function placed(start: number, origin: number, value: ParsedValue | undefined): Placed | undefined {
  return value && [start, { ...value, end: origin + value.end }];
}
