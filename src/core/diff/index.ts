import type { Analysis } from '../rules/analysis';
import { describeSource } from '../rules/describe-source';
import { describeUndecodableSource } from '../rules/undecodable';
import type { Exchange, Run } from '../run/run';
import { count } from '../text';
import { diffCalls } from './calls';
import { Comparer } from './compare';
import type { PlainValue } from './read-value';
import { FilterScope, type Filters } from './scope';
import { diffAspects } from './aspects';
import { singlePartEntry, type Diff } from './entry';
import { splitHidden } from './filters';
import { NOTATION } from './left-out';
import { diffTools } from './tools';

/** Whether a run contains anything that `diffRuns` compares. If not, its text is compared as a plain value. */
export function hasTraffic({ calls, textCalls, tools, exchanges, unpairedResults }: Run): boolean {
  const hasContent = ({ request, replies, error }: Exchange): boolean =>
    error !== undefined || [request, ...replies].some((message) => message && message.steps.length > 0);
  return calls.length + textCalls.length + tools.length + unpairedResults.length > 0 || exchanges.some(hasContent);
}

function caveatsOf(analysis: Analysis, side: string): string[] {
  const unread = analysis.sources.filter(({ readAs }) => readAs.size === 0);
  const gap = analysis.findings.find(({ rule }) => rule.startsWith('source/') && rule !== 'source/stray-stdout');
  const stopped = analysis.findings.filter(
    ({ rule, severity }) => rule.endsWith('/not-checked') && severity !== 'note',
  );
  const more = stopped.length > 1 ? ` This also applies to ${count(stopped.length - 1, 'more check')}.` : '';
  return [
    ...unread.map((source) => `${side}, ${source.name}: ${describeSource(source)}`),
    ...analysis.sources.flatMap(describeUndecodableSource),
    ...(gap ? [`${side}: ${gap.message}`] : []),
    ...(stopped[0] ? [`${side}: ${stopped[0].message}${more}`] : []),
  ];
}

export function caveatsOfBoth(a: Analysis, b: Analysis): string[] {
  return [...caveatsOf(a, 'A'), ...caveatsOf(b, 'B')];
}

export async function diffRuns(a: Analysis, b: Analysis, filters: Filters): Promise<Diff> {
  const [comparer, scope] = [new Comparer('same'), FilterScope.of(filters)];
  const entries = [
    ...diffAspects('setup', a, b, comparer, scope),
    ...(await diffTools(a, b, comparer, scope)),
    ...diffCalls(a, b, comparer, scope),
    ...diffAspects('ending', a, b, comparer, scope),
  ];
  return { compares: 'runs', ...splitHidden(entries, scope), filters, caveats: caveatsOfBoth(a, b) };
}

export function diffValues(a: PlainValue, b: PlainValue, filters: Filters): Diff {
  const delta = new Comparer('changed').compare(a.node, b.node, FilterScope.of(filters));
  return {
    compares: 'values',
    entries: [singlePartEntry('value', 'Value', { name: 'value', path: [], delta })],
    filters,
    leftOut: delta.changes + delta.hidden === 0 && a.node.text !== b.node.text ? NOTATION : undefined,
    roots: [a.node, b.node],
    caveats: [...a.caveats, ...b.caveats],
  };
}
