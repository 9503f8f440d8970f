import { getOrCreate } from '../../core/collections';
import type { Schema } from '../../core/formats/events';
import type { Range } from '../../core/json/passage';
import * as assist from '../../core/panes/assist';
import { checkPane, type CheckPaneName, type PaneCheck, type SlotVerdict } from '../../core/panes/check';
import type { TextEdit } from '../../core/panes/edit';
import { readSchemaSlot, type SchemaSlot } from '../../core/panes/schema-slot';
import { readArgumentsSlot, readResultSlot, type ValueSlot } from '../../core/panes/value-slot';
import type { Check } from '../../core/rules/checks';
import { retryMessage } from '../../core/rules/retry';
import { DRAFTS, draftOf } from '../../core/schema/dialect';
import { analyzer } from '../analyzer';
import type { CachedText } from '../text-cache';
import { editFor, viewFindings, type FindingsView, type FixId } from './findings';

export { classifyPaste } from '../../core/panes/classify-paste';

/** What a question is about, beside the texts that follow it: the value, then the schemas. */
export interface CheckRequest {
  pane: CheckPaneName;
  labels: string[];
  tool?: string;
}

export interface VerdictView {
  label: string;
  state: Check['state'];
  reason?: string;
  range?: Range;
  /** What the slot was read as. */
  description: string;
}

export interface CheckResponse extends FindingsView {
  json: Check['state'];
  verdicts: VerdictView[];
  /** A grouped finding counts once for each of its places. */
  errors: number;
  warnings: number;
  description: string;
  retry?: string;
  tool?: string;
  toolNames: string[];
}

const values = new WeakMap<CachedText, ValueSlot>();
const schemas = new WeakMap<CachedText, SchemaSlot>();
const latest = new Map<CheckPaneName, { from: unknown[]; check: Promise<PaneCheck> }>();

/** An edit reads only the text that it changed, and a schema is compiled once. */
function checkOf({ pane, labels, tool }: CheckRequest, texts: CachedText[]): Promise<PaneCheck> {
  const from = [tool, ...texts];
  if (!latest.get(pane)?.from.every((part, i) => part === from[i])) {
    latest.delete(pane);
    const [value, ...others] = texts as [CachedText, ...CachedText[]];
    const [readValue, side] =
      pane === 'arguments' ? [readArgumentsSlot, 'input' as const] : [readResultSlot, 'output' as const];
    const slots = others.map((held, i) =>
      getOrCreate(schemas, held, () => readSchemaSlot(held.cachedText, labels[i]!, side)),
    );
    latest.set(pane, {
      from,
      check: checkPane(
        pane,
        getOrCreate(values, value, () => readValue(value.cachedText)),
        slots,
        analyzer.validator,
        tool,
      ),
    });
  }
  return latest.get(pane)!.check;
}

function viewVerdict({ label, state, reason, place, schema, tool }: SlotVerdict): VerdictView {
  const dialect = schema && (schema.dialect ? "Gemini's dialect" : DRAFTS[draftOf(schema.node)].name);
  const what = schema?.node.parent ? `${schema.field}${tool ? ` of ${tool}` : ''}` : 'a schema';
  return { label, state, reason, range: place?.span(), description: schema ? `Read ${what}, as ${dialect}.` : '' };
}

export async function check(subject: CheckRequest, ...texts: CachedText[]): Promise<CheckResponse> {
  const { json, verdicts, findings, wrapper, tool, toolNames } = await checkOf(subject, texts);
  const part = subject.pane;
  const toMend = findings.slice(0, 1000).map((finding) => ({ ...finding, part }));
  return {
    ...viewFindings(texts[0]!.cachedText, findings),
    json,
    verdicts: verdicts.map(viewVerdict),
    errors: findings.reduce(
      (sum, { severity, otherPlaces = [] }) => sum + (severity === 'error' ? 1 + otherPlaces.length : 0),
      0,
    ),
    warnings: findings.filter(({ severity }) => severity === 'warning').length,
    description: wrapper ? `Read ${wrapper}.` : '',
    retry: retryMessage(toMend, tool),
    tool,
    toolNames,
  };
}

export async function fix(which: FixId, subject: CheckRequest, ...texts: CachedText[]): Promise<TextEdit | undefined> {
  return editFor(texts[0]!.cachedText, (await checkOf(subject, texts)).findings, which);
}

async function schemasOf(subject: CheckRequest, texts: CachedText[]): Promise<Schema[]> {
  return (await checkOf(subject, texts)).verdicts.flatMap(({ schema }) => schema ?? []);
}

/** `text` is the editor's own, which during a composition is ahead of the value. */
export async function complete(
  text: string,
  offset: number,
  subject: CheckRequest,
  ...texts: CachedText[]
): Promise<assist.Completion | undefined> {
  return assist.complete(await schemasOf(subject, texts), text, offset);
}

export async function describe(
  text: string,
  offset: number,
  subject: CheckRequest,
  ...texts: CachedText[]
): Promise<assist.Hover | undefined> {
  return assist.describe(await schemasOf(subject, texts), text, offset);
}
