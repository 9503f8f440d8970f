import type { Analyzer } from '../../analyzer';
import { LIMITS } from '../../limits';
import type { Analysis } from '../../rules/analysis';
import type { PaneId, Session } from '../session';
import { ifReadable } from '../verdict-changes';
import { callsReport } from './calls';
import { checkPaneReport } from './check-pane';
import { textBlocks, type PaneReport } from './parts';

export interface BugReport extends Pick<PaneReport, 'subject'> {
  markdown: string;
}

/** `shown` is the analysis of the run in view, if that has one. */
interface ReportInput {
  analyzer: Analyzer;
  session: Session;
  shown: Analysis | undefined;
}

const NO_LINK = 'Too long for a link: attach the Callbench session file.';

const WRITERS: Record<PaneId, (input: ReportInput) => Promise<PaneReport | undefined>> = {
  calls: async ({ session, shown }) => shown && callsReport(shown, session.view),
  format: async ({ session: { format } }) =>
    format.text === '' ? undefined : { subject: 'the text in Format', blocks: textBlocks('Text', format.text) },
  arguments: ({ session, analyzer }) => checkPaneReport('arguments', session, analyzer.validator),
  result: ({ session, analyzer }) => checkPaneReport('result', session, analyzer.validator),
  diff: async ({ session, analyzer }) => (await import('./diff')).diffReport(session, analyzer),
  tools: async ({ session, shown }) => shown && (await import('./tools')).toolsReport(shown, session),
};

/** Markdown about what the session's open pane shows. Undefined if that pane is empty or unreadable. */
export async function bugReport(input: ReportInput, link: string | undefined): Promise<BugReport | undefined> {
  const report = await ifReadable(WRITERS[input.session.view.pane](input));
  if (!report) return undefined;
  // The blocks come in order of importance, so those that do not fit are dropped from the end.
  let room = LIMITS.bugReportCharacters - NO_LINK.length - 1;
  const body = report.blocks.filter(({ length }) => (room -= length + 2) >= 0).join('\n\n');
  const withLink = link && `${body}\n\n[Open in Callbench](<${link}>)\n`;
  const markdown = withLink && withLink.length <= LIMITS.bugReportCharacters ? withLink : `${body}\n\n${NO_LINK}\n`;
  return { subject: report.subject, markdown };
}
