import { convertTools } from '../../core/convert';
import type { Loss } from '../../core/convert/losses';
import type { Analysis } from '../../core/rules/analysis';
import { acceptanceOf, TARGETS } from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { count, formatNumber } from '../../core/text';
import { targetProblems, type TargetProblem } from './problems';

export interface ConversionChange {
  tool: string;
  kind: Loss['kind'] | 'rejected' | 'uncertain' | 'ignored';
  message: string;
}

interface ConversionView {
  text: string;
  status: string;
  /** Whether all converted tools pass the target's rules, also in one request. */
  isAccepted: boolean;
  /** Problems that occur only when the tools are sent in one request. */
  requestProblems: TargetProblem[];
  changes: ConversionChange[];
}

const KINDS = { error: 'rejected', warning: 'uncertain', note: 'ignored' } as const;

export function conversion(
  analysis: Analysis,
  indexes: number[],
  target: TargetId,
  api: 'chat' | 'responses',
): ConversionView {
  const tools = indexes.flatMap((index) => analysis.tools[index] ?? []);
  const converted = convertTools(tools, target, api);
  const changes = converted.tools.flatMap(
    ({ original: { name: tool }, error, losses, violations }): ConversionChange[] => [
      ...(error ? [{ tool, kind: 'rejected' as const, message: `Left out. ${error}` }] : []),
      ...targetProblems(violations).map(({ severity, message }) => ({ tool, kind: KINDS[severity], message })),
      ...losses.map((loss) => ({ tool, ...loss })),
    ],
  );
  const requestProblems = targetProblems(converted.violations);
  const passing = converted.tools.filter(({ error, violations }) => !error && acceptanceOf(violations) !== 'rejected');
  const ratio = `${formatNumber(passing.length)} of ${count(converted.tools.length, 'tool')}`;
  let ending = changes.length === 0 ? ', with nothing lost.' : '.';
  if (requestProblems.length > 0) ending = ', but not all in one request:';
  const verb = passing.length === 1 ? 'passes' : 'pass';
  const status = `After conversion, ${ratio} ${verb} the rules for ${TARGETS[target].label}${ending}`;
  const isAccepted = passing.length === converted.tools.length && requestProblems.length === 0;
  return { text: converted.text, status, isAccepted, requestProblems, changes };
}
