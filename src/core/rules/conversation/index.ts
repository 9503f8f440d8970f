import { loops } from './loops';
import { pairing } from './pairing';
import { replies } from './replies';
import { unknownTools } from './unknown-tool';
import { defineRules } from '../rule';

export const conversation = defineRules<string>({
  phase: 'conversation',
  rules: {
    'conversation/unknown-tool': { severity: 'error', explains: ['unknown-tool'] },
    'conversation/orphan-result': { severity: 'error', explains: ['orphan-result'] },
    'conversation/unanswered-call': { severity: 'error', explains: ['missing-result'] },
    'conversation/wrong-result-id': { severity: 'error', explains: ['missing-result', 'orphan-result'] },
    'conversation/late-result': { severity: 'error', explains: ['missing-result', 'orphan-result'] },
    'conversation/second-result': { severity: 'error', explains: ['duplicate'] },
    'conversation/repeated-id': { severity: 'error', explains: ['duplicate'] },
    'conversation/reused-index': { severity: 'warning' },
    'conversation/tool-choice': { severity: 'warning', explains: ['tool-choice'] },
    'conversation/call-as-text': { severity: 'warning' },
    'conversation/lost-call': { severity: 'warning' },
    'conversation/loop': { severity: 'warning' },
    'conversation/cut-short': { severity: 'note' },
  },
  *check(run) {
    yield* unknownTools(run);
    yield* pairing(run);
    yield* replies(run);
    yield* loops(run);
  },
});
