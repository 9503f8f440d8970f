import type { Range } from '../../../json/passage';
import type { JsonSyntaxError } from '../../../json/scan';

export const SYNTAX_CAUSES = [
  'cut-off',
  'concatenated',
  'double-encoded',
  'empty',
  'python-literal',
  'code-fence',
  'prose',
  'template-token',
  'raw-line-break',
  'bad-escape',
  'inner-quote',
  'trailing-comma',
  'missing-comma',
  'unquoted-key',
  'wrong-quotes',
  'comment',
  'bare-value',
  'unbalanced',
  'invalid',
] as const;

type SyntaxCauseId = (typeof SYNTAX_CAUSES)[number];

/** One reason why a text is not JSON. */
export interface SyntaxCause {
  id: SyntaxCauseId;
  /** The part of a message that follows "is not JSON:". */
  clause: string;
  /** A sentence that gives the likely origin of the error, or the change to make. */
  advice?: string;
  /** The offsets to underline, relative to the diagnosed text. */
  range: Range;
  /** The JSON Pointer of the member that contains the error. */
  pointer?: string;
  /** Rewrites the text without this error. The result is not validated yet, and may have other errors. */
  proposal?: { title: string; apply(): string | undefined | Promise<string | undefined> };
}

/** Recognises one cause from the text and the scanner's error. Returns undefined if the cause does not apply. */
export type Detector = (text: string, error: JsonSyntaxError) => SyntaxCause | undefined;
