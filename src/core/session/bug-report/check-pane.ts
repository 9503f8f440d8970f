import { createPaneChecker, type CheckPaneName, type SlotVerdict } from '../../panes/check';
import type { Validator } from '../../schema/validator';
import { shorten } from '../../text';
import { checkPaneTexts, type Session } from '../session';
import { code, findingBlocks, textBlocks, type PaneReport } from './parts';

const TITLES = { arguments: 'Arguments', result: 'Result' };

function describeVerdict({ label, state, reason }: SlotVerdict): string {
  return `- ${label}: ${state === 'unchecked' ? 'not checked' : state}${reason ? ` ${code(reason)}` : ''}`;
}

/** The value in Arguments or Result, with its verdicts. */
export async function checkPaneReport(
  pane: CheckPaneName,
  session: Session,
  validator: Validator,
): Promise<PaneReport | undefined> {
  const { value } = session[pane];
  if (value.trim() === '') return undefined;
  const check = await createPaneChecker(pane, validator)(session.view, ...checkPaneTexts(session, pane));
  const { tool, verdicts, findings, fixTarget } = check;
  return {
    subject: `the ${pane}${tool ? ` of ${shorten(tool)}` : ''}`,
    blocks: [
      `### ${TITLES[pane]}${tool ? ` of ${code(tool)}` : ''}`,
      verdicts.map(describeVerdict).join('\n'),
      ...findingBlocks(findings),
      ...textBlocks(TITLES[pane], fixTarget?.text ?? value),
    ],
  };
}
