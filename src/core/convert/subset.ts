import { ANTHROPIC_FORMATS, UNSUPPORTED_REGEX_SYNTAX, LARGE_RANGE } from '../schema/targets/anthropic';
import { LOOKAROUND, UNICODE_CLASS } from '../schema/targets/checks';
import { GEMINI_FORMATS } from '../schema/targets/gemini';
import { OPENAI_FORMATS } from '../schema/targets/openai';
import { splitWords } from '../text';

/** The part of JSON Schema that a restrictive target supports, besides types, properties, items and `anyOf`. */
export interface Subset {
  keywords: ReadonlySet<string>;
  formats: readonly string[];
  forbiddenInPatterns: readonly RegExp[];
  refs: 'any' | 'acyclic' | 'none';
  /** Optional properties are written as required and nullable. */
  requiresAll?: boolean;
  /** The maximum supported value of `minItems`. */
  maxMinItems?: number;
  /** Gemini's own dialect: upper-case types, `nullable`, enums of strings only, and no closed objects. */
  isOpenApi?: boolean;
}

export const OPENAI_STRICT: Subset = {
  keywords: new Set(
    splitWords('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems minLength maxLength'),
  ),
  formats: OPENAI_FORMATS,
  forbiddenInPatterns: [LOOKAROUND, UNICODE_CLASS],
  refs: 'any',
  requiresAll: true,
};

export const ANTHROPIC_STRICT: Subset = {
  keywords: new Set(['minItems', 'default']),
  formats: ANTHROPIC_FORMATS,
  forbiddenInPatterns: [UNSUPPORTED_REGEX_SYNTAX, LARGE_RANGE, UNICODE_CLASS],
  refs: 'acyclic',
  maxMinItems: 1,
};

export const GEMINI_DIALECT: Subset = {
  keywords: new Set(
    splitWords('minimum maximum minItems maxItems minLength maxLength minProperties maxProperties default'),
  ),
  formats: GEMINI_FORMATS,
  forbiddenInPatterns: [],
  refs: 'none',
  isOpenApi: true,
};
