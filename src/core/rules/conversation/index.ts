import { loops } from './loops';
import { pairing } from './pairing';
import { replies } from './replies';
import { unknownTools } from './unknown-tool';
import { defineRules } from '../rule';

export const conversation = defineRules<string>({
  phase: 'conversation',
  rules: {
'conversation/unknown-tool': { severity: 'error' },
'conversation/orphan-result': { severity: 'error' },
'conversation/unanswered-call': { severity: 'error' },
'conversation/wrong-result-id': { severity: 'error' },
'conversation/late-result': { severity: 'error' },
'conversation/second-result': { severity: 'error' },
'conversation/repeated-id': { severity: 'error' },
'conversation/reused-index': { severity: 'warning' },
'conversation/tool-choice': { severity: 'warning' },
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
