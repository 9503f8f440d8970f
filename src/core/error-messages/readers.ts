import { jsonParsers } from './json-parsers';
import type { Reader } from './types';
import { VALIDATORS } from './validators';
import { WRAPPERS } from './wrappers';

export const READERS: readonly Reader[] = [...WRAPPERS, ...VALIDATORS, ...jsonParsers];

const toPattern = (cue: string): string => cue.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll(' ', String.raw`\s+`);

/** The only pattern that runs on text with no error message. */
export const CUE = new RegExp([...new Set(READERS.flatMap(({ cues }) => cues))].map(toPattern).join('|'), 'g');
