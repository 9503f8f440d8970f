import type { Passage } from '../../json/passage';
import type { ParsedValue } from '../attempt';
import { lineEnd, matchAt } from '../cursor';
import { readPrettyPrint } from './langchain';
import { readSpringMessages, SPRING_MESSAGE } from './spring-ai';

/** Reads messages that a framework printed in a syntax of its own. `line` is the rest of the line from `start`. */
export function readPrintedMessages(passage: Passage, start: number, line: string): ParsedValue | undefined {
  if (!line.includes('Message')) return undefined;
  if (line.startsWith('=')) return readPrettyPrint(passage, start);
  const column = matchAt(SPRING_MESSAGE, line, 0)?.index;
  // After a quote, the print may be inside a JSON string.
  if (column === undefined || line.lastIndexOf('"', column) >= 0) return undefined;
  const value = readSpringMessages(passage, start + column);
  // The rest of the line is the metadata of the last message.
  return value && { ...value, end: lineEnd(passage.text, value.end) };
}
