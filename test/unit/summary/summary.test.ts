import { expect, test } from 'vitest';
import { emptySummary, mergeSummary, summarize } from '../../../src/core/summary';
import { faultKey } from '../../../src/core/summary/counts';
import { summaryAsCsv } from '../../../src/core/summary/csv';
import { assertGrouping, groupingsOf } from '../../../src/core/summary/groups';
import { summaryAsMarkdown } from '../../../src/core/summary/markdown';
import { toSummaryReport } from '../../../src/core/summary/report';
import { select } from '../../../src/core/summary/select';
import { formatRate, summaryTables } from '../../../src/core/summary/tables';
import { analysisOf, reportOf } from '../support';
import { FLAKY, record, status } from './runs';

const summaryOf = async (records, groupBy) => toSummaryReport(summarize(await analysisOf(...records), groupBy));

test('the report counts calls, replies, stop reasons and tokens', async () => {
  const { summary } = await reportOf(...FLAKY);
  expect(summary).toMatchObject({
    conversations: 8,
    failingConversations: 5,
    conversationsWithNoCall: 1,
    calls: 7,
    failingCalls: 5,
    callsWithError: 4,
    failedAtTool: 1,
    unchecked: 2,
    replies: 6,
    repliesWithNoCall: 1,
    inputTokens: 600,
    outputTokens: 42,
    tools: [
      {
        name: 'find',
        calls: 5,
        causes: [
          { cause: 'arguments/enum', count: 3 },
          { cause: 'syntax/cut-off', count: 1 },
        ],
      },
      { name: 'book', calls: 2, causes: [{ cause: 'failed at the tool', count: 1 }] },
    ],
    stopReasons: [
      { reason: 'tool_calls', count: 4 },
      { reason: 'length', count: 1 },
      { reason: 'stop', count: 1 },
    ],
  });
});

test.each([
  {
    name: 'equal faults are one, with their values',
    sent: [status('SHIPPED'), status('Shipped'), status('Shipped')],
    faults: [
      {
        pointer: '/status',
        count: 3,
        values: [
          { value: '"Shipped"', count: 2 },
          { value: '"SHIPPED"', count: 1 },
        ],
      },
    ],
  },
  {
    name: 'different missing properties are different faults',
    sent: [{ id: 1 }, { id: 2 }, { status: 'open' }],
    faults: [
      { pointer: '/status', count: 2, values: [] },
      { pointer: '/id', count: 1, values: [] },
    ],
  },
  {
    name: 'the index in an array does not matter, and a number keeps its digits',
    sent: [{ ...status('open'), tags: [true] }, '{"status":"open","id":1,"tags":["a",0.12345678901234567891]}'],
    faults: [{ pointer: '/tags/*', count: 2, values: [{ value: 'true' }, { value: '0.12345678901234567891' }] }],
  },
])('$name', async ({ sent, faults }) => {
  const summary = await summaryOf(sent.map((value) => record({ sent: value })));
  expect(summary.faults.filter(({ severity }) => severity === 'error')).toMatchObject(faults);
});

test.each([
  { groupBy: 'team', groups: { red: [3, 2], blue: [3, 2], '(none)': [2, 1] } },
  { groupBy: 'model', groups: { large: [1, 1], small: [5, 3], '(none)': [2, 1] } },
  { groupBy: 'source', groups: { paste: [8, 5] } },
])('groups by $groupBy', async ({ groupBy, groups }) => {
  const summary = await summaryOf(FLAKY, groupBy);
  const counted = summary.groups.map((group) => [group.name, [group.conversations, group.failingConversations]]);
  expect(Object.fromEntries(counted)).toEqual(groups);
});

test('offers the fields of the records, and rejects any other', async () => {
  const analysis = await analysisOf(record({ source: 'web' }), record({ source: 'app' }));
  expect(groupingsOf(analysis)).toEqual(['model', 'source', '.source']);
  expect([...summarize(analysis, '.source').groups.keys()]).toEqual(['web', 'app']);
  expect(() => assertGrouping(analysis, 'trail')).toThrow('No record has a field "trail"');
});

test('the summaries of two parts merge into that of the whole, also after a copy to another thread', async () => {
  const withoutPlaces = ({ faults, ...rest }) => ({
    ...rest,
    faults: faults.map((fault) => ({ ...fault, examples: fault.examples.map(({ message }) => message) })),
  });
  const whole = await summaryOf(FLAKY, 'team');
  for (let cut = 1; cut < FLAKY.length; cut++) {
    const merged = emptySummary('team');
    for (const part of [FLAKY.slice(0, cut), FLAKY.slice(cut)])
      mergeSummary(merged, structuredClone(summarize(await analysisOf(...part), 'team')));
    expect(withoutPlaces(toSummaryReport(merged))).toEqual(withoutPlaces(whole));
  }
});

test('every cell selects as many calls or conversations as it counts', async () => {
  const analysis = await analysisOf(...FLAKY);
  const report = toSummaryReport(summarize(analysis, 'team'));
  const cells = summaryTables(report, { rows: 99, causeColumns: 9 }).flatMap(({ rows }) =>
    rows.flatMap((row) => row.cells),
  );
  const values = report.faults.flatMap((fault) =>
    fault.values.map(({ value, count }) => ({ count, selector: { fault: { key: faultKey(fault), value } } })),
  );
  const selectable = [...cells, ...values].filter(({ selector }) => selector);
  expect(selectable.length).toBeGreaterThan(40);
  for (const { count, selector } of selectable) {
    const { calls, conversations } = select(analysis, selector);
    expect({ selector, count: calls.length + conversations.length }).toEqual({ selector, count });
  }
});

test.each([
  { count: 3, of: 48, rate: '6.3%' },
  { count: 1, of: 100_000, rate: '<0.1%' },
  { count: 99_999, of: 100_000, rate: '>99.9%' },
  { count: 0, of: 0, rate: '' },
])('$count of $of is "$rate"', ({ rate, ...cell }) => expect(formatRate(cell)).toBe(rate));

test.each([
  { name: 'a\t=1;+2', csv: `"a =1;'+2"`, markdown: '| `a =1;+2` |' },
  { name: '=SUM(A1)', csv: `"'=SUM(A1)"`, markdown: '| `=SUM(A1)` |' },
  { name: ' @x,"y"', csv: `"' @x,""y"""`, markdown: '| ` @x,"y"` |' },
  { name: '<b>a</b>|[b](c)\n# d', csv: '"<b>a</b>|[b](c) # d"', markdown: '| `<b>a</b>\\|[b](c) # d` |' },
  { name: '`a``\\|b', csv: '"`a``\\|b"', markdown: '| ``` `a``\\\\\\|b ``` |' },
])('the tool name $name stays text', async ({ name, csv, markdown }) => {
  const report = await summaryOf([record({ name, sent: {} })]);
  expect(summaryAsCsv(report)).toContain(`"Tools",${csv},"Calls",1,,\r\n`);
  expect(summaryAsMarkdown(report)).toContain(markdown);
});

test('Markdown and CSV have the counts and the values', async () => {
  const report = await summaryOf(FLAKY);
  expect(summaryAsMarkdown(report)).toContain('| `find` | `arguments/enum` | 3 (60%) |');
  expect(summaryAsMarkdown(report)).toContain('2× `"Shipped"`, 1× `"SHIPPED"`');
  expect(summaryAsCsv(report)).toContain('"What fails","find","arguments/enum",3,5,0.6\r\n');
});
