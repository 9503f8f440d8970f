import type { JsonNode } from '../../json/node';

/** The first string in a value for which `search` returns a match. */
export function findInStrings<Match>(
  node: JsonNode,
  search: (text: string) => Match | undefined,
): { node: JsonNode; match: Match } | undefined {
  const match = typeof node.value === 'string' ? search(node.value) : undefined;
  if (match !== undefined) return { node, match };
  for (const child of node.children()) {
    const found = findInStrings(child, search);
    if (found) return found;
  }
  return undefined;
}
