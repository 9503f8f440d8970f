import type { RuleFamily } from '../finding';
import { loops } from './loops';
import { pairing } from './pairing';
import { replies } from './replies';
import { unknownTools } from './unknown-tool';

export const conversation: RuleFamily = {
  ids: [
    'unknown-tool',
    'orphan-result',
    'unanswered-call',
    'wrong-result-id',
    'late-result',
    'second-result',
    'repeated-id',
    'reused-index',
    'tool-choice',
    'call-as-text',
    'lost-call',
    'loop',
    'cut-short',
  ].map((name) => `conversation/${name}`),
  *find(run) {
    yield* unknownTools(run);
    yield* pairing(run);
    yield* replies(run);
    yield* loops(run);
  },
};
