import { writeHtml } from '../core/reports/html';
import { writeMarkdown } from '../core/reports/markdown';
import { resultsOf } from '../core/reports/results';
import type { Analysis } from '../core/rules/analysis';
import { restoreSession } from '../core/session/restore';
import type { Session } from '../core/session/session';
import { analyzer } from './analyzer';

/** The reports are written from the masked session file, so they cannot have more than the dialog shows. */
async function readShared(file: Blob): Promise<[Session, Analysis]> {
  const session = restoreSession(JSON.parse(await file.text()), 'This file');
  return [session, await analyzer.analyze(session.runs[session.view.run]?.sources ?? [])];
}

export async function html(file: Blob): Promise<Blob> {
  return new Blob([writeHtml(...(await readShared(file)))], { type: 'text/html' });
}

export async function markdown(file: Blob): Promise<string> {
  const [{ view }, analysis] = await readShared(file);
  return `${writeMarkdown(resultsOf(analysis, view.groupBy))}\n`;
}
