import { groupBy } from '../collections';
import { jsonParsers } from './json-parsers';
import { otherInputs } from './other-inputs';
import type { Reader } from './types';
import { VALIDATORS } from './validators';
import { WRAPPERS } from './wrappers';

export const READERS: readonly Reader[] = [...WRAPPERS, ...VALIDATORS, ...jsonParsers, otherInputs];

const toPattern = (character: string): string =>
  character === ' ' ? String.raw`\s+` : character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&');

/** A pattern for any of the texts. It has each common start once, because an engine tries alternatives one by one. */
function anyOf(texts: readonly string[]): string {
  if (texts.includes('')) return '';
  const branches = [...groupBy(texts, (text) => text.charAt(0))].map(
    ([first, group]) => toPattern(first) + anyOf(group.map((text) => text.slice(1))),
  );
  return branches.length > 1 ? `(?:${branches.join('|')})` : branches.join('');
}

/** The only pattern that runs on text with no error message. */
export const CUE = new RegExp(anyOf(READERS.flatMap(({ cues }) => cues.map((cue) => cue.trim()))), 'g');
