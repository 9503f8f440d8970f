import type { Schema } from '../../core/formats/events';
import * as assist from '../../core/panes/assist';
import {
  createPaneChecker,
  type CheckPaneName,
  type PaneCheck,
  type PaneChoice,
  type SlotVerdict,
} from '../../core/panes/check';
import type { TextEdit } from '../../core/panes/edit';
import { retryMessage } from '../../core/rules/retry';
import { DRAFTS, draftOf } from '../../core/schema/dialect';
import { analyzer } from '../analyzer';
import type { CheckView } from '../calls/checks';
import type { FindingsView, FixId } from '../findings';
import type { CachedText } from '../text-cache';
import { computeEdits, viewEditorFindings } from './editor';

export { classifyPaste } from '../../core/panes/classify-paste';

/** Each function takes this, followed by the editors' texts: the value, then the schemas. */
export interface CheckRequest extends PaneChoice {
  pane: CheckPaneName;
}

export interface VerdictView extends Pick<CheckView, 'state' | 'reason' | 'span'> {
  label: string;
  /** What the slot was read as. */
  description: string;
}

export interface CheckResponse
  extends FindingsView, Pick<PaneCheck, 'json' | 'tool' | 'toolNames' | 'valueLabels' | 'valueIndex'> {
  verdicts: VerdictView[];
  /** A grouped finding counts once for each of its places. */
  errors: number;
  warnings: number;
  description: string;
  retry?: string;
}

const checkers = {
  arguments: createPaneChecker('arguments', analyzer.validator),
  result: createPaneChecker('result', analyzer.validator),
};

async function runCheck(
  { pane, ...choice }: CheckRequest,
  inputs: CachedText[],
): Promise<PaneCheck & { text: string }> {
  const [text = '', ...schemas] = inputs.map(({ cachedText }) => cachedText);
  return { ...(await checkers[pane](choice, text, ...schemas)), text };
}

function viewVerdict({ label, state, reason, place, schema, tool }: SlotVerdict): VerdictView {
  const dialect = schema && (schema.dialect ? "Gemini's dialect" : DRAFTS[draftOf(schema.node)].name);
  const what = schema?.node.parent ? `${schema.field}${tool ? ` of ${tool}` : ''}` : 'a schema';
  return { label, state, reason, span: place?.span(), description: schema ? `Detected: ${what}, as ${dialect}.` : '' };
}

export async function check(request: CheckRequest, ...texts: CachedText[]): Promise<CheckResponse> {
  const result = await runCheck(request, texts);
  const { text, json, verdicts, findings, wrapper, tool, toolNames, valueLabels, valueIndex } = result;
  const errors = findings.filter(({ severity }) => severity === 'error');
  // Without its call, a result counts as the model's own output, which the model can correct.
  const forRetry = findings.map((finding) => ({ ...finding, call: undefined, part: request.pane }));
  return {
    ...viewEditorFindings(text, result),
    json,
    verdicts: verdicts.map(viewVerdict),
    errors: errors.reduce((sum, { otherPlaces = [] }) => sum + 1 + otherPlaces.length, 0),
    warnings: findings.filter(({ severity }) => severity === 'warning').length,
    description: wrapper ? `Detected: ${wrapper}.` : '',
    retry: retryMessage(forRetry, tool),
    tool,
    toolNames,
    valueLabels,
    valueIndex,
  };
}

export async function fixes(id: FixId, request: CheckRequest, ...texts: CachedText[]): Promise<TextEdit[]> {
  const result = await runCheck(request, texts);
  return computeEdits(result.text, result, id);
}

async function schemasOf(request: CheckRequest, texts: CachedText[]): Promise<Schema[]> {
  return (await runCheck(request, texts)).verdicts.flatMap(({ schema }) => schema ?? []);
}

/** `text` comes from the editor, because during an IME composition it is newer than the session's value. */
export async function complete(
  text: string,
  offset: number,
  request: CheckRequest,
  ...texts: CachedText[]
): Promise<assist.Completion | undefined> {
  return assist.complete(await schemasOf(request, texts), text, offset);
}

export async function describe(
  text: string,
  offset: number,
  request: CheckRequest,
  ...texts: CachedText[]
): Promise<assist.Hover | undefined> {
  return assist.describe(await schemasOf(request, texts), text, offset);
}
