import type { Analysis } from '../../core/rules/analysis';
import { findEarlier, findText, type Match } from '../../core/transcript/search';
import { transcriptOf } from './cache';

export { entryViews, images } from './entries';
export { locateRow, outline } from './outline';

/** Searches for a text, or for the earlier occurrences of a value of a call. */
export function search(analysis: Analysis, conversation: number, target: string | Match): Match[] {
  const transcript = transcriptOf(analysis, conversation);
  return typeof target === 'string' ? findText(transcript, target) : findEarlier(transcript, target);
}
