import { list } from '../../text';
import { describeCall } from '../explain/wording';
import { defineRules } from '../rule';
import { repliesOf } from './replies';

export const reusedIndexes = defineRules({
  phase: 'conversation',
  needs: 'replies',
  rules: { 'conversation/reused-index': { severity: 'warning' } },
  *check(run) {
    for (const { calls } of repliesOf(run)) {
      if (calls.length < 2) continue;
      const position = calls.findIndex(({ model }) => model.step.reusedIndex !== undefined);
      const [previous, call] = [calls[position - 1], calls[position]];
      if (!previous || !call) continue;
      const { reusedIndex, node } = call.model.step;
      const sharing = [previous, ...calls.filter(({ model }) => model.step.reusedIndex === reusedIndex)];
      const message = `Different calls, ${list(sharing.map(describeCall))}, are streamed at the same index ${reusedIndex}, so a client that joins fragments by index concatenates their arguments. Start a new call at each new id.`;
      yield { rule: 'conversation/reused-index', message, call, place: node };
    }
  },
});
