import type { Passage, Span } from '../../core/json/passage';
import { toTextEdit, type TextEdit } from '../../core/panes/edit';
import type { Finding } from '../../core/rules/finding';
import { computeFixes, viewFindings, type FindingsView, type FixId } from '../findings';

/** The findings on one editor's text, and the part of that text that their fixes rewrite. */
interface EditorFindings {
  findings: readonly Finding[];
  fixTarget?: Passage;
}

const MAX_UNDERLINE = 200;

/** A long object is underlined only at its opening bracket, so that the errors inside it stay visible. */
function shortenUnderline(text: string, span: Span): Span {
  const { start, end } = span;
  const isLong = end - start > MAX_UNDERLINE || text.slice(start, end).includes('\n');
  return isLong && /[{[]/.test(text.charAt(start)) ? { ...span, end: start + 1 } : span;
}

/** `text` is source 0. Places in the other sources are in a schema, so this editor cannot show them. */
export function viewEditorFindings(text: string, { findings }: EditorFindings): FindingsView {
  const view = viewFindings(findings);
  for (const finding of view.findings)
    finding.places = finding.places.filter(({ source }) => source === 0).map((span) => shortenUnderline(text, span));
  return view;
}

export async function computeEdits(
  text: string,
  { findings, fixTarget }: EditorFindings,
  id: FixId,
): Promise<TextEdit[]> {
  return fixTarget ? (await computeFixes(findings, id)).map((fix) => toTextEdit(text, fixTarget, fix)) : [];
}
