import type { Schema } from '../formats/events';
import type { Place } from '../json/node';
import { sourcePassage, type Passage } from '../json/passage';
import { Payload } from '../json/payload';
import { analyzeRun } from '../rules/analysis';
import { checkValue, type Check } from '../rules/checks';
import { inspectSchema } from '../schema/schema-errors';
import type { Validator } from '../schema/validator';
import { withPartialRepairs, withSecondSchemaRules, type PaneFinding } from './findings';
import { buildPaneRun } from './run';
import { chooseDefinition, readSchemaSlot, SCHEMA_SLOTS, type SchemaSlot } from './schema-slot';
import { chooseValue, readArgumentsSlot, readResultSlot, type ValueSlot } from './value-slot';

export type CheckPaneName = keyof typeof SCHEMA_SLOTS;

export interface SlotVerdict {
  label: SchemaSlot['spec']['label'];
  state: Check['state'];
  /** Why the value was not checked, and the place of the cause in the slot's text. */
  reason?: string;
  place?: Place;
  schema?: Schema;
  /** The tool whose definition contains the schema. */
  tool?: string;
}

export interface PaneCheck {
  json: Check['state'];
  verdicts: SlotVerdict[];
  /** The most severe come first. Source 0 is the value, and the schema slots follow. */
  findings: PaneFinding[];
  /** The text that the findings' fixes rewrite. */
  fixTarget?: Passage;
  /** What the value was taken from, if it was not bare. */
  wrapper?: string;
  tool?: string;
  /** The tools that the user can choose from. Empty when the value is a call that names its tool. */
  toolNames: string[];
  /** The calls or results that the user can choose from, and the index of the one that was checked. */
  valueLabels: string[];
  valueIndex: number;
}

/** What the user chose, where the texts have several tools or several values. */
export interface PaneChoice {
  tool?: string;
  valueIndex?: number;
}

/** Takes the user's choice, and the text of each editor: the value, then the schemas. */
export type PaneChecker = (choice: PaneChoice, ...texts: string[]) => Promise<PaneCheck>;

/** Each keystroke repeats the search for a failing value. */
const MAX_SEARCHED_VALUES = 50;

const NO_VALUE: Check = { state: 'unchecked', reason: 'Paste a value to check.' };

async function verdictOf(slot: Omit<SlotVerdict, 'state'>, check: Check, validator: Validator): Promise<SlotVerdict> {
  if (!slot.schema) return { ...slot, state: 'unchecked' };
  // If no value was validated, validate `null`, so that an error in the schema itself is still shown.
  const trial = check.value
    ? check
    : await checkValue(Payload.text(sourcePassage('null')), validator.bind(slot.schema));
  const shown = trial.state === 'unchecked' ? trial : check;
  if (shown.state === 'unchecked') return { ...slot, state: shown.state, reason: shown.reason, place: shown.rule };
  // An unusable keyword is shown even if this value has a verdict without it.
  const [error] = inspectSchema(slot.schema).errors;
  const reason = error && `${slot.schema.field} has a keyword that cannot be used: ${error.detail}.`;
  return { ...slot, state: shown.state, reason, place: error?.place };
}

async function checkPane(
  pane: CheckPaneName,
  valueSlot: ValueSlot,
  slots: readonly SchemaSlot[],
  validator: Validator,
  chosenTool: string | undefined,
  valueIndex: number,
): Promise<PaneCheck> {
  const toolNames = [...new Set(slots.flatMap(({ definitions }) => definitions.flatMap(({ tool }) => tool ?? [])))];
  const defaultTool = slots
    .map(({ definitions }) => (definitions.find(({ schema }) => schema) ?? definitions[0])?.tool)
    .find(Boolean);
  const calledTool = valueSlot.wrapped[valueIndex]?.tool;
  const tool = calledTool ?? toolNames.find((name) => name === chosenTool) ?? defaultTool;
  const choose = (isCalled: boolean): Omit<SlotVerdict, 'state'>[] =>
    slots.map((slot) => ({ label: slot.spec.label, ...chooseDefinition(slot, tool, isCalled) }));
  // Arguments can look like a call. The schema decides that, whatever its tool's name is.
  const slotValue = chooseValue(
    valueSlot,
    valueIndex,
    choose(false).map(({ schema }) => schema),
  );
  const choices = choose(slotValue.tool !== undefined);
  const schemas = choices.map(({ schema }) => schema);
  const { value, result, description } = slotValue;

  const run = buildPaneRun(pane, slotValue, schemas, tool);
  const analysis = run && (await analyzeRun(run, validator));
  const [callChecks] = analysis?.checks.values() ?? [];
  const [answerCheck] = analysis?.answerChecks.values() ?? [];

  const verdicts = await Promise.all(
    choices.map((choice) => verdictOf(choice, callChecks?.[choice.label] ?? answerCheck ?? NO_VALUE, validator)),
  );

  let findings: PaneFinding[] = analysis?.findings ?? [];
  if (callChecks) findings = withSecondSchemaRules(findings, callChecks);
  if (value?.syntaxError) findings = withPartialRepairs(findings, value.passage, schemas.find(Boolean));
  const parsed = value?.syntaxError ? 'failed' : 'passed';
  return {
    json: run && !value?.hasGap ? parsed : 'unchecked',
    verdicts,
    findings,
    fixTarget: value?.passage ?? result?.node.passage(),
    wrapper: description,
    tool,
    toolNames: calledTool ? [] : toolNames,
    valueLabels: slotValue.label === undefined ? [] : valueSlot.wrapped.map(({ label }, i) => `${i + 1}. ${label}`),
    valueIndex,
  };
}

/** With no choice, the first value that has an error is shown, so that a failing call is not hidden by a good one. */
async function checkChosen(
  total: number,
  chosen: number | undefined,
  checkAt: (index: number) => Promise<PaneCheck>,
): Promise<PaneCheck> {
  if (chosen !== undefined && chosen >= 0 && chosen < total) return checkAt(chosen);
  for (let index = 0; total > 1 && index < Math.min(total, MAX_SEARCHED_VALUES); index++) {
    const check = await checkAt(index);
    if (check.findings.some(({ severity }) => severity === 'error')) return check;
  }
  return checkAt(0);
}

function memoizeLast<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, i) => arg === args[i])) last = { args, result: compute(...args) };
    return last.result;
  };
}

/** Builds a small run from a pane's texts and runs the same rules as Calls. Only a text that changed is read again. */
export function createPaneChecker(pane: CheckPaneName, validator: Validator): PaneChecker {
  const readValue = memoizeLast(pane === 'arguments' ? readArgumentsSlot : readResultSlot);
  const schemaReaders = SCHEMA_SLOTS[pane].map((spec) => memoizeLast((text: string) => readSchemaSlot(text, spec)));
  const check = memoizeLast(
    (tool: string | undefined, valueIndex: number | undefined, ...[value = '', ...schemas]: string[]) => {
      const slots = schemaReaders.map((read, i) => read(schemas[i] ?? ''));
      const valueSlot = readValue(value);
      return checkChosen(valueSlot.wrapped.length, valueIndex, (index) =>
        checkPane(pane, valueSlot, slots, validator, tool, index),
      );
    },
  );
  return ({ tool, valueIndex }, ...texts) => check(tool, valueIndex, ...texts);
}
