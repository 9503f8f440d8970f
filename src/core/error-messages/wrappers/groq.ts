import { defineReader, invalidValue, toKey } from '../patterns';
import type { Issue } from '../types';

/** One error of the list, which starts with its place unless that is the root. */
const ERROR =
  /(?:`(\/[^`]*)`: )?(?:missing properties: ('[^']+'(?:, '[^']+')*)|additionalProperties ('[^']+'(?:, '[^']+')*) not allowed|expected ([a-z ]+), but got (\w+)|([^,`\s][^`]*))/g;

function toIssues([words, pointer = '', missing, forbidden, expected, valueType]: RegExpExecArray): Issue[] {
  const path = pointer.split('/').slice(1).map(toKey);
  const keyword = missing ? 'required' : 'additionalProperties';
  const names = (missing ?? forbidden)?.slice(1, -1).split("', '");
  if (names) return names.map((property) => ({ path, keyword, property, words }));
  return [{ path, words, ...(expected && { keyword: 'type', expected: expected.split(' or '), valueType }) }];
}

/** Groq validates a call before it answers. */
export const groq = defineReader('Groq', [
  [
    /parameters for tool (\S{1,200}) did not match schema: errors: \[([^\]]{1,4000})\]/g,
    ([, tool, errors = '']) => ({
      tool,
      subject: 'arguments',
      ...invalidValue(...[...errors.matchAll(ERROR)].flatMap(toIssues)),
    }),
  ],
]);
