import { hasTraffic } from '../../core/diff';
import { readRun } from '../../core/run';

const START_LENGTH = 10_000;
/** A message, a definition or an error has one of these words in a key or a tag, in any syntax. */
const TRAFFIC_WORD = /tool|function|jsonrpc|message|content|role|parts|arg(?:ument)?s|parameters|schema|error/i;

const readsAsTraffic = (text: string): boolean => hasTraffic(readRun([{ name: 'Paste', text }]));

/**
 * Whether a paste opens as a run or as a value. The comparison reads it anyway, so all of it is read here only if its
 * start does not decide.
 */
export function isTraffic(text: string): boolean {
  if (readsAsTraffic(text.slice(0, START_LENGTH))) return true;
  return text.length > START_LENGTH && TRAFFIC_WORD.test(text) && readsAsTraffic(text);
}
