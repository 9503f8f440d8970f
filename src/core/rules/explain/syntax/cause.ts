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
  /** Can follow "is not JSON:". */
  clause: string;
  /** A sentence on where this comes from, or on what to change. */
  advice?: string;
  /** What to underline, counted in the text. */
  range: Range;
  /** The member in which the text goes wrong. */
  pointer?: string;
  /** A text without this fault. It may have others, and nothing has checked it. */
  proposal?: { title: string; apply(): string | undefined | Promise<string | undefined> };
}

/** Knows one cause by the text and the place at which it stops being JSON. */
export type Detector = (text: string, error: JsonSyntaxError) => SyntaxCause | undefined;
