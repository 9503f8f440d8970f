import type { ErrorPatterns } from '../../read/error-text';
import { WORDINGS } from './wordings';

const anyOf = (patterns: readonly RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

/** The wording of all providers, for the reader of plain text. */
export const ERROR_PATTERNS: ErrorPatterns = {
  hint: /[eE]rror|Exception|Invalid|\b4(?:00|22)\b|[s.[]\d+[.:\]]|[tT]ool[ _sRC'"”]|[fF]unction[ _]|reasoning|context=/,
  prefix: anyOf(WORDINGS.flatMap(({ prefixes = [] }) => prefixes)),
  message: anyOf(WORDINGS.flatMap(({ messageStarts = [] }) => messageStarts)),
};
