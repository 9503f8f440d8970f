import { convertTools } from '../../core/convert';
import type { Loss } from '../../core/convert/losses';
import type { Analysis } from '../../core/rules/analysis';
import { acceptanceOf } from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { targetProblems, type TargetProblem } from './problems';

export interface ConversionChange {
  tool: string;
  kind: Loss['kind'] | 'rejected' | 'uncertain' | 'ignored';
  message: string;
}

export interface ConversionView {
  text: string;
  total: number;
  /** The number of converted tools that break no rule for which the target certainly rejects them. */
  passing: number;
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
  return {
    text: converted.text,
    total: converted.tools.length,
    passing: converted.tools.filter(({ error, violations }) => !error && acceptanceOf(violations) !== 'rejected')
      .length,
    requestProblems: targetProblems(converted.violations),
    changes,
  };
}
