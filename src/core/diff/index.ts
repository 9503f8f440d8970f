import type { Analysis } from '../rules/analysis';
import { describeSource } from '../rules/summary';
import type { Exchange, Run } from '../run/run';
import { count } from '../text';
import { diffCalls } from './calls';
import { Comparer } from './compare';
import type { PlainValue } from './read-value';
import { Scope, type Filters } from './scope';
import { diffAspects } from './setup';
import { statusOf, type Diff } from './subject';
import { diffTools } from './tools';

/** Whether a text holds anything that `diffRuns` compares. Any other has to be compared as a plain value. */
export function holdsTraffic({ calls, tools, exchanges, unpairedResults }: Run): boolean {
  const isTalk = ({ request, replies, error }: Exchange): boolean =>
    error !== undefined || [request, ...replies].some((message) => message && message.steps.length > 0);
  return calls.length + tools.length + unpairedResults.length > 0 || exchanges.some(isTalk);
}

function caveatsOf(analysis: Analysis, side: string): string[] {
  const unread = analysis.sources.filter(({ readAs }) => readAs.size === 0);
  const gap = analysis.findings.find(({ rule }) => rule.startsWith('source/') && rule !== 'source/stray-stdout');
  const stopped = analysis.findings.filter(
    ({ rule, severity }) => rule.endsWith('/not-checked') && severity !== 'note',
  );
  const more = stopped.length > 1 ? ` The same goes for ${count(stopped.length - 1, 'more check')}.` : '';
  return [
    ...unread.map((source) => `${side}, ${source.name}: ${describeSource(source)}`),
    ...(gap ? [`${side}: ${gap.message}`] : []),
    ...(stopped[0] ? [`${side}: ${stopped[0].message}${more}`] : []),
  ];
}

export async function diffRuns(a: Analysis, b: Analysis, filters: Filters): Promise<Diff> {
  const [comparer, scope] = [new Comparer('same'), Scope.of(filters)];
  const aspects = diffAspects(a, b, comparer, scope);
  return {
    compares: 'runs',
    subjects: [
      ...aspects.filter(({ kind }) => kind === 'setup'),
      ...(await diffTools(a, b, comparer, scope)),
      ...diffCalls(a, b, comparer, scope),
      ...aspects.filter(({ kind }) => kind === 'ending'),
    ],
    caveats: [...caveatsOf(a, 'A'), ...caveatsOf(b, 'B')],
  };
}

export function diffValues(a: PlainValue, b: PlainValue, filters: Filters): Diff {
  const delta = new Comparer('changed').compare(a.node, b.node, Scope.of(filters));
  const parts = [{ name: 'value', path: [], delta }];
  return {
    compares: 'values',
    subjects: [{ kind: 'value', name: 'Value', status: statusOf(parts), parts }],
    caveats: [...a.caveats, ...b.caveats],
  };
}
