import { JsonNode } from '../json/node';
import { join, slice, type Passage } from '../json/passage';
import { isSyntaxError } from '../json/scan';
import { ParseAttempt, type ParsedValue } from './attempt';

const MARKER = /(?:\.\.\.|…) ?[[(]\d+ (?:chars|characters|bytes) truncated[\])](?:\.\.\.|…)?/;
const TAIL = /(?:,"jsonrpc":"2\.0"|,"id":(?:\d+|"[^"\\]*")){1,2}\}(?= \{ metadata|\s*$)/;

/**
 * Reads a line whose middle was removed by a logger. The text after the marker has an unknown position in the value,
 * even if both halves happen to form valid JSON. So only a final `jsonrpc` and `id` are taken from it.
 */
export function readTruncated(line: Passage): ParsedValue | undefined {
  const { text } = line;
  const marker = text.includes(' truncated') ? MARKER.exec(text) : null;
  const head = marker && new ParseAttempt(slice(line, 0, marker.index), 'value');
  const value = head?.state === 'open' ? head.value() : undefined;
  if (!marker || !value) return undefined;
  const after = marker.index + marker[0].length;
  const span = line.span(marker.index, after);
  value.issues = [{ kind: 'elided', detail: marker[0], syntax: 'log', span }];
  value.end = text.length;
  const from = Math.max(after, text.length - 200);
  const tail = TAIL.exec(text.slice(from));
  if (!tail) return value;
  const { passage, gaps } = value.node.document;
  const members = slice(line, from + tail.index, from + tail.index + tail[0].length);
  const node = JsonNode.parse(join([slice(passage, 0, passage.text.length - 1), members]));
  if (isSyntaxError(node)) return value;
  node.document.gaps = gaps;
  return { ...value, node };
}
