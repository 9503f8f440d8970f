import type { RuleFamily } from './finding';

export const sources: RuleFamily = {
  ids: ['source/broken'],
  *find(run) {
    for (const { name, remarks } of run.sources) {
      for (const { detail, span } of remarks) {
        const message = `Part of ${name} starts as JSON but could not be read: ${detail}.`;
        yield { rule: 'source/broken', severity: 'warning', message, place: { span: () => span } };
      }
    }
  },
};
