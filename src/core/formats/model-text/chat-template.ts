import { matchAt } from '../../read/cursor';

/** A Jinja chat template contains the markup of calls, with variables and examples. None of that is a call. */

export const TEMPLATE_START = String.raw`\{%[-+]?\s{0,8}(?:if|for|macro)\b`;
const AT_START = new RegExp(TEMPLATE_START, 'y');
const BLOCK_TAG = /\{%[-+]?\s{0,8}(end)?(?:if|for|macro)\b/g;
/** A log may shorten a template, so a tag that is further away belongs to another one. */
const MAX_TAG_DISTANCE = 4000;

/** The end of the template block that starts at `start`, or of its last tag if it is not closed. */
export function templateEnd(text: string, start: number): number | undefined {
  if (!matchAt(AT_START, text, start)) return undefined;
  let [end, depth] = [start, 0];
  do {
    const tag = matchAt(BLOCK_TAG, text.slice(end, end + MAX_TAG_DISTANCE), 0);
    if (!tag) break;
    end += tag.index + tag[0].length;
    depth += tag[1] ? -1 : 1;
  } while (depth > 0);
  return end;
}
