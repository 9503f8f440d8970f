import { describeSyntaxError } from '../json/describe-error';
import { JsonDocument } from '../json/document';
import { JsonNode } from '../json/node';
import type { Passage } from '../json/passage';
import { readToolList } from '../json/repeated-tools';
import { isSyntaxError, scan } from '../json/scan';
import { InputError } from '../limits';
import { quote, shorten } from '../text';
import { toLiteral } from './literal';
import { PasteParser, type DocumentForm } from './paste-parser';
import type { ReadIssue } from './types';

/** A parsed document, and its end offset in the text that it was read from. */
export interface ParsedValue {
  node: JsonNode;
  syntax: string;
  end: number;
  isDump?: boolean;
  isTail?: boolean;
  issues?: ReadIssue[];
}

function throwTooDeep(): never {
  const detail = describeSyntaxError('', { kind: 'too-deep', offset: 0, expected: 'value' });
  throw new InputError(`The JSON cannot be read: ${detail}.`);
}

/** Parses strict JSON at `start`. Returns undefined on a syntax error. */
export function readJson(passage: Passage, start: number): ParsedValue | undefined {
  const document = JsonDocument.at(passage, start, readToolList);
  if (isSyntaxError(document)) return document.kind === 'too-deep' ? throwTooDeep() : undefined;
  return { node: JsonNode.root(document), syntax: 'JSON', end: start + document.passage.text.length };
}

/** Marks each match of a global pattern in the document as a gap. */
export function markGaps(value: ParsedValue, pattern: RegExp, kind: ReadIssue['kind'], syntax?: string): void {
  const { document } = value.node;
  const found = [...document.passage.text.matchAll(pattern)];
  if (!found[0]) return;
  document.gaps = document.gaps.concat(found.map(({ index }) => index)).sort((a, b) => a - b);
  const { index, 0: detail } = found[0];
  (value.issues ??= []).push({ kind, detail, syntax, span: document.passage.span(index, index + detail.length) });
}

/** One attempt to parse the document at the start of a passage with the lenient parser. */
export class ParseAttempt {
  /** `open`: the text ends before the document does. */
  readonly state: 'complete' | 'open' | 'failed';
  private readonly parser: PasteParser;

  constructor(
    private readonly passage: Passage,
    private readonly form: DocumentForm,
    recovers = false,
  ) {
    const parser = (this.parser = new PasteParser(passage.text, recovers));
    const isRead = parser.read(form);
    if (parser.isTooDeep) throwTooDeep();
    const isOpen = parser.isOpenEnded || parser.rewrite.gaps.at(-1)?.kind === 'cut';
    if (isRead) this.state = isOpen ? 'open' : 'complete';
    else this.state = 'failed';
  }

  /** Where parsing stopped: at the document's end or at a syntax error. */
  get end(): number {
    return this.parser.at;
  }

  value(): ParsedValue | undefined {
    const { parser, passage, form } = this;
    const [errorOffset] = parser.errorOffsets;
    const literal = this.state === 'failed' ? undefined : toLiteral(parser, passage);
    if (!literal) return undefined;
    const isDamaged = form !== 'value' || literal.gaps.length > 0 || errorOffset !== undefined;
    const isJson = literal.syntax === 'JSONC' && isDamaged;
    const language = isJson ? 'JSON' : literal.syntax;
    const syntax = parser.isLogfmt ? 'logfmt' : language;
    const issues: ReadIssue[] = [];
    for (const kind of ['elided', 'code', 'cut'] as const) {
      const gap = literal.gaps.find((one) => one.kind === kind);
      if (!gap) continue;
      const span = passage.span(gap.end > gap.start ? gap.start : Math.max(gap.start - 1, 0), gap.end);
      const detail = shorten(passage.text.slice(gap.start, gap.end).replace(/^['"`]/, ''));
      // Python's json.dumps writes these values, so they were really sent.
      const isSent = isJson && /^(?:NaN|-?Infinity)$/.test(detail);
      if (isSent && literal.node.has('jsonrpc')) literal.node.document.nonFinite = { text: detail, span: () => span };
      else
        issues.push(
          isSent ? { kind: 'broken', detail: `JSON has no ${detail}`, span } : { kind, detail, syntax, span },
        );
    }
    if (errorOffset !== undefined) issues.push(syntaxIssueAt(passage, errorOffset, syntax));
    return { node: literal.node, syntax, end: parser.at, isDump: parser.hasClass, issues };
  }
}

/** Describes a syntax error. Uses the strict JSON parser's message if that parser fails at about the same offset. */
export function syntaxIssueAt(passage: Passage, offset: number, syntax: string): ReadIssue {
  const { text } = passage;
  const strict = scan(text, 0, { checksStrings: true });
  const isNear = isSyntaxError(strict) && Math.abs(strict.offset - offset) < 200 && strict.offset > 1;
  const error = syntax === 'JSON' && isNear ? strict : undefined;
  const at = Math.min(error?.offset ?? offset, text.length - 1);
  const detail = error ? describeSyntaxError(text, error) : `unexpected text at ${quote(text.slice(at, at + 30), 24)}`;
  return { kind: 'broken', detail, span: passage.span(at, at + 1) };
}
