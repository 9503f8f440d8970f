import type { Schema } from '../formats/events';
import { LIMITS } from '../limits';
import { count, shorten } from '../text';
import { pastedNode } from './gemini';
import { PatternLimitError } from './pattern';
import { inspectSchema, type SchemaError } from './schema-errors';
import { TimeoutError } from './time-limit';
import type { Validation } from './violation';

const SECONDS = `${LIMITS.validationMs / 1000} s`;

/** Says why a schema gives no verdict. `isPartial` means that the value passed all its usable keywords. */
export function uncheckedFor({ kind, place, detail }: SchemaError, { field }: Schema, isPartial = false): Validation {
  const isPastLimit = kind === 'too-large';
  const isUnsupported = kind === 'remote' || kind === 'dialect';
  const state = isPastLimit || isUnsupported ? 'cannot be used' : 'is broken';
  const rest = isPartial ? ' The value passes the rest of the schema.' : '';
  const advice = kind === 'remote' ? ' Paste that schema into $defs to get a verdict.' : '';
  const reason = `${field} ${state}: ${detail}.${rest}${advice}`;
  return { state: 'unchecked', reason, rule: place, isPastLimit, isUnsupported };
}

/** Says why a validation that threw gives no verdict. */
export function uncheckedAfter(error: Error, schema: Schema): Validation {
  const pattern = error instanceof TimeoutError || error instanceof PatternLimitError ? error.pattern : undefined;
  const keyword = pattern === undefined ? undefined : inspectSchema(schema).patterns.get(pattern);
  const rule = keyword ? pastedNode(schema, keyword) : schema.node;
  return { state: 'unchecked', reason: describeError(error, schema.field), rule, isPastLimit: true };
}

function describeError(error: Error, field: string): string {
  if (error instanceof PatternLimitError)
    return `The pattern ${shorten(error.pattern, 120)} in ${field} needs more backtracking on a text of ${count(error.length, 'character')} than the regular expression engine allows. Simplify its repeated groups.`;
  if (error instanceof TimeoutError && error.pattern !== undefined)
    return `The pattern ${shorten(error.pattern, 120)} in ${field} ran for more than ${SECONDS} and was stopped. Rewrite it so that no text can match in many ways.`;
  if (error instanceof TimeoutError) return `Checking against ${field} took more than ${SECONDS} and was stopped.`;
  if (error instanceof RangeError) return `${field} loops, or nests too deeply to follow.`;
  return `${field} could not be applied: ${shorten(error.message, 200).replace(/\.$/, '')}.`;
}
