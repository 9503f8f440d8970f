import { LIMITS } from '../limits';
import type { ReportedFinding } from '../report';
import type { Analysis } from '../rules/analysis';
import { describeTotals, statusOf } from '../rules/totals';
import { embedSession, REPORT_START } from '../session/html-file';
import type { Session } from '../session/session';
import { formatCell, summaryTables, type Table } from '../summary/tables';
import { count } from '../text';
import { ConversationWriter } from './html-conversations';
import { findingBody, line, muted, omittedNote, stateLabel } from './html-parts';
import { STYLE } from './html-style';
import { element, Markup, voidElement, type Child } from './markup';
import { formatLocation, groupEqualFindings, resultsOf, type SourceResult } from './results';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const TABLE_LIMITS = { rows: LIMITS.summaryRows, causeColumns: 0 };
const MAX_PLACES = 3;

const section = (title: string, ...content: Child[]): Markup =>
  element('section', {}, element('h2', {}, title), content);

function tableCard({ id, title, headings, columns, rows, hiddenRows }: Table): Markup {
  const row = (name: 'th' | 'td', texts: string[], numbers: string[]): Markup =>
    element(
      'tr',
      {},
      texts.map((text) => element(name, {}, text)),
      numbers.map((text) => element(name, { class: 'number' }, text)),
    );
  const body = rows.map(({ names, cells }) => row('td', names, cells.map(formatCell)));
  const table = element(
    'table',
    {},
    element('caption', {}, title),
    id !== 'totals' && row('th', headings, columns),
    body,
  );
  // It can scroll sideways, so it must be reachable by keyboard.
  return element(
    'div',
    { class: columns.length > 2 ? 'card wide' : 'card', tabindex: 0 },
    table,
    omittedNote(hiddenRows, 'row'),
  );
}

function findingList(findings: ReportedFinding[], anchorOf: (finding: ReportedFinding) => string | undefined): Child {
  const place = (finding: ReportedFinding): Child => {
    const [anchor, location] = [anchorOf(finding), formatLocation(finding)];
    return anchor ? element('a', { href: `#${anchor}` }, location || 'Show the call') : muted(location);
  };
  const groups = groupEqualFindings(findings);
  const items = groups.slice(0, LIMITS.listedFindings).map((equal) => {
    const times = equal.length > 1 && muted(count(equal.length, 'time'));
    return element('li', {}, findingBody(equal[0], times, equal.slice(0, MAX_PLACES).map(place)));
  });
  return [element('ul', { class: 'card' }, items), omittedNote(groups.length - items.length, 'finding')];
}

function sourceItem({ name, description, isUnreadable }: SourceResult): Markup {
  return element(
    'li',
    {},
    line(element('b', {}, name), isUnreadable && stateLabel('warning', 'not read'), muted(description)),
  );
}

/**
 * One file with no script, which shows a run and reopens as `session`. It masks nothing itself, so pass a masked
 * session and the analysis of one of its runs.
 */
export function writeHtml(session: Session, analysis: Analysis): string {
  const { sources, totals, findings, summary } = resultsOf(analysis, session.view.groupBy);
  const writer = new ConversationWriter(analysis);
  const conversations = writer.write();
  const anchorOf = ({ call = -1, textCall = -1 }: ReportedFinding): string | undefined => {
    const owner = analysis.calls[call] ?? analysis.textCalls[textCall];
    return owner && writer.anchors.get(owner);
  };
  const tables = summaryTables(summary, TABLE_LIMITS).map(tableCard);
  const head = element(
    'head',
    {},
    voidElement('meta', { charset: 'utf-8' }),
    voidElement('meta', { 'http-equiv': 'Content-Security-Policy', content: POLICY }),
    voidElement('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    element('title', {}, `Callbench: ${describeTotals(totals)}`),
    element('style', {}, new Markup(STYLE)),
  );
  const header = element(
    'header',
    {},
    element('p', { class: 'brand' }, 'Callbench report'),
    element('h1', {}, stateLabel(statusOf(totals), ''), describeTotals(totals)),
    line(muted('Secrets are masked. To explore or edit the run, drop this file on Callbench.')),
  );
  const main = element(
    'main',
    {},
    findings.length > 0 && section('Findings', findingList(findings, anchorOf)),
    tables.length > 0 && section('Summary', element('div', { class: 'tables' }, tables)),
    totals.conversations > 0 && section(totals.conversations > 1 ? 'Conversations' : 'Conversation', conversations),
    section('Sources', element('ul', { class: 'card' }, sources.map(sourceItem))),
  );
  const body = element('body', {}, header, main, new Markup(embedSession(session)));
  return REPORT_START + element('html', { lang: 'en' }, head, body).text;
}
