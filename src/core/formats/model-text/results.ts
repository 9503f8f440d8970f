import { slice, type Passage } from '../../json/passage';
import { Payload } from '../../json/payload';
import { skipSpace } from '../../json/tokens';
import { matchAt } from '../../read/cursor';
import type { ResultStep } from '../events';
import { textNode } from './members';

/** Group 1 is the opening marker, and group 2 or 3 the result. */
const RESULT =
  /(<\|?tool_res(?:ponse|ult)>\s*|\[TOOL_RESULTS?\]|<｜tool▁output▁begin｜>)([^]*?)(?:<\/?tool_res(?:ponse|ult)\|?>|\[\/TOOL_RESULTS?\]|<｜tool▁output▁end｜>|$)|(?:Observation: ?)(.*)/y;

export function resultOf(content: Passage): ResultStep {
  return { type: 'result', content: Payload.text(content), node: textNode(content) };
}

/** The results that a host wrote as text, in a row from `start`. */
export function readResults(passage: Passage, start: number): { results: ResultStep[]; end: number } {
  const { text } = passage;
  const results: ResultStep[] = [];
  let end = start;
  for (let match; (match = matchAt(RESULT, text, skipSpace(text, end))); end = RESULT.lastIndex) {
    const [whole, marker, tagged, line = ''] = match;
    const content = (tagged ?? line).trimEnd();
    // Gemma ends its turn with the opening marker alone.
    if (content === '') break;
    const from = match.index + (marker?.length ?? whole.length - line.length);
    results.push(resultOf(slice(passage, from, from + content.length)));
  }
  return { results, end };
}

/** The steps of a tool's turn: its tagged results, or else the whole text. */
export function toolTurn(content: Passage): ResultStep[] {
  const { results } = readResults(content, 0);
  return results.length > 0 ? results : [resultOf(content)];
}
