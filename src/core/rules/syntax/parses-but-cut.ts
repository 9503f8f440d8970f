import { capitalize } from '../../text';
import { whyCutShort } from '../explain/stops';
import { defineRules } from '../rule';
import { findModelJson } from './model-json';

export const parsesButCut = defineRules({
  phase: 'syntax',
  needs: 'replies',
  rules: {
    'syntax/parses-but-cut': {
      severity: 'warning',
      explains: ['invalid-arguments'],
      absorbs: ['arguments/required', 'answer/required'],
    },
  },
  *check(run) {
    const texts = findModelJson(run, (_, reply) => reply?.stop?.kind === 'cut' || reply?.stop?.kind === 'limit');
    for (const { payload, owner, subject, verb, reply, exchange, isLast } of texts) {
      if (!payload.node || !isLast) continue;
      const message = `${capitalize(subject)} ${verb} valid JSON but may be cut off: SDKs and servers close unfinished JSON. ${whyCutShort(reply?.stop, exchange)}`;
      yield { rule: 'syntax/parses-but-cut', message, place: payload, ...owner };
    }
  },
});
