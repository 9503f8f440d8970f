import { splitWords } from '../../text';
import * as check from './checks';
import { OLLAMA_SOURCE } from './evidence';
import type { Target } from './target';

const KEPT = splitWords('type description enum items anyOf properties required title additionalProperties');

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
      find: check.keywordsOtherThan(KEPT, ({ parent }) => parent.parent?.key === 'properties'),
    },
  ],
};
