import type { JsonNode } from '../../json/node';
import { splitWords } from '../../text';
import * as check from './checks';
import { OLLAMA_SOURCE } from '../../formats/evidence';
import type { Target } from './target';

const KEPT = splitWords('type description enum items anyOf properties required title additionalProperties');

/** The server parses a property and its `anyOf` branches into fixed fields. It keeps `items` whole. */
function isReducedByServer(schema: JsonNode, root: JsonNode): boolean {
  const { key, parent: owner } = schema.parent ?? {};
  if (!owner || schema === root) return false;
  if (key === 'properties' && owner === root) return true;
  return (key === 'properties' || key === 'anyOf') && isReducedByServer(owner, root);
}

export const ollama: Target = {
  label: 'Ollama',
  tool: [],
  request: [],
  input: [
    {
      id: 'ignored',
      ...OLLAMA_SOURCE,
      effect: 'ignored',
      coversChildren: true,
      advice: 'The model never sees it. Inline refs, and say the rest in the description.',
      find: check.keywordsOtherThan(KEPT, ({ parent }, { root }) => isReducedByServer(parent, root)),
    },
  ],
};
