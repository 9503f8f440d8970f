import { describeFault } from '../json/describe-fault';
import type { RuleFamily } from './finding';

export const syntax: RuleFamily = {
  ids: ['syntax/invalid'],
  *find({ checks }) {
    for (const [call, { json }] of checks) {
      const { fault, passage } = json.state === 'failed' ? call.arguments : {};
      if (!fault || !passage) continue;
      const message = `The arguments of ${call.name} are not JSON: ${describeFault(passage.text, fault)}.`;
      const start = Math.min(fault.offset, passage.text.length - 1);
      const place = { span: () => passage.span(Math.max(start, 0), start + 1) };
      yield { rule: 'syntax/invalid', severity: 'error', message, call, part: 'arguments', place };
    }
  },
};
