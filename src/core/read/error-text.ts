import { JsonNode } from '../json/node';
import { enclose, slice, type Passage } from '../json/passage';
import type { ParsedValue } from './attempt';
import { lineEnd } from './cursor';
import { toJsonString } from './literal-string';
import { replaceAll } from './rewrite';

/** How to recognise a provider's error in plain text. The formats supply it, because they own the wording. */
export interface ErrorPatterns {
  /** A fast check that avoids the slower patterns for most lines. */
  hint: RegExp;
  /** Matches what an SDK or a client prints before the message. */
  prefix: RegExp;
  /** Matches the start of a message, to recognise one that has no prefix. */
  message: RegExp;
}

const HAS_BODY = /\{\s*$|\{(?:[^{]*,)?\s*\\?["']?(?:error|message|detail)\\?["']?\s*:/;
const NO_MESSAGE = /^(?:Bad Request|Client Error|status code|for url)/;
/** A line break that is not before an item of a list. */
const WRAP = /(?<![ \t\r])[ \t\r]*\n(?![ \t]*\* )[ \t]*/g;
/** An empty line, a stack frame, a log line, a code fence or a document. */
const OTHER_TEXT = /^\s*(?:$|at \S.*[:)]|File "|Traceback|```|[[{>$#⎿]|\d+[-:/]\d|[\w.]*(?:Error|Exception)\b)/;
const COMPLETE_SENTENCE = /[.!?\]]\s*$/;
const MIN_WRAPPED_LENGTH = 40;
const MAX_LINES = 200;

/** The offset of a provider's error message in a line. Undefined if there is none, or if a JSON body follows. */
export function errorStart(line: string, before: number, patterns: ErrorPatterns): number | undefined {
  if (!patterns.hint.test(line.slice(0, before + 80))) return undefined;
  const prefix = patterns.prefix.exec(line);
  const match = prefix ?? patterns.message.exec(line);
  if (!match || match.index > before || HAS_BODY.test(line)) return undefined;
  const start = prefix ? match.index + match[0].length : match.index;
  const padding = line.slice(start).search(/[^\s*:]/);
  return padding === -1 || NO_MESSAGE.test(line.slice(start + padding)) ? undefined : start + padding;
}

/** Whether `next` belongs to the message: the provider wrote several lines, or a terminal wrapped one. */
function continues(line: string, next: string, { message }: ErrorPatterns): boolean {
  const words = next.trim();
  // A repeated line is the same error again, unless it is an item of a list.
  if (words.replace(/^\* /, '').search(message) === 0 && words !== line.trim()) return true;
  if (OTHER_TEXT.test(next)) return false;
  if (/^[ \t]/.test(next) || /[:,]\s*$/.test(line)) return true;
  const mayBeWrapped = line.length >= MIN_WRAPPED_LENGTH && !COMPLETE_SENTENCE.test(line);
  return mayBeWrapped && /^[a-z'"`(]/.test(next) && !/^[\w.-]+ *[:=|]/.test(next);
}

function messageEnd(text: string, start: number, patterns: ErrorPatterns): number {
  let [from, end] = [start, lineEnd(text, start)];
  for (let lines = 1; lines < MAX_LINES && end < text.length; lines++) {
    const nextEnd = lineEnd(text, end + 1);
    if (!continues(text.slice(from, end), text.slice(end + 1, nextEnd), patterns)) break;
    [from, end] = [end + 1, nextEnd];
  }
  return end;
}

/** Wraps the message that starts at `start` as providers do: `{"error":{"message":…}}`. */
export function readErrorText(passage: Passage, start: number, patterns: ErrorPatterns): ParsedValue {
  const end = messageEnd(passage.text, start, patterns);
  const message = slice(passage, start, start + passage.text.slice(start, end).trimEnd().length);
  const json = toJsonString(replaceAll(message, WRAP, () => ' '));
  return { node: JsonNode.parse(enclose('{"error":{"message":', json, '}}')) as JsonNode, syntax: 'text', end };
}
