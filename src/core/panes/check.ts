import type { Schema } from '../formats/events';
import type { Place } from '../json/node';
import { sourcePassage, type Passage } from '../json/passage';
import { Payload } from '../json/payload';
import { analyzeRun } from '../rules/analysis';
import { checkValue, type Check } from '../rules/checks';
import type { Validator } from '../schema/validator';
import { withPartialRepairs, withSecondSchemaRules, type PaneFinding } from './findings';
import { buildRun } from './run';
import { chooseDefinition, readSchemaSlot, SCHEMA_SLOTS, type SchemaSlot } from './schema-slot';
import { chooseValue, readArgumentsSlot, readResultSlot, type ValueSlot } from './value-slot';

export type CheckPaneName = keyof typeof SCHEMA_SLOTS;

export interface SlotVerdict {
  label: string;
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
}

/** Takes the tool that the user chose, and the text of each editor: the value, then the schemas. */
export type PaneChecker = (chosenTool: string | undefined, ...texts: string[]) => Promise<PaneCheck>;

const NO_VALUE: Check = { state: 'unchecked', reason: 'Paste a value to check.' };

async function verdictOf(slot: Omit<SlotVerdict, 'state'>, check: Check, validator: Validator): Promise<SlotVerdict> {
  if (!slot.schema) return { ...slot, state: 'unchecked' };
  // If no value was validated, validate `null`, so that an error in the schema itself is still shown.
  const trial = check.value
    ? check
    : await checkValue(Payload.text(sourcePassage('null')), validator.bind(slot.schema));
  const shown = trial.state === 'unchecked' ? trial : check;
  if (shown.state !== 'unchecked') return { ...slot, state: shown.state };
  return { ...slot, state: shown.state, reason: shown.reason, place: shown.rule };
}

async function checkPane(
  pane: CheckPaneName,
  valueSlot: ValueSlot,
  slots: readonly SchemaSlot[],
  validator: Validator,
  chosenTool: string | undefined,
): Promise<PaneCheck> {
  const toolNames = [...new Set(slots.flatMap(({ definitions }) => definitions.flatMap(({ tool }) => tool ?? [])))];
  const defaultTool = slots
    .map(({ definitions }) => (definitions.find(({ schema }) => schema) ?? definitions[0])?.tool)
    .find(Boolean);
  const tool = valueSlot.wrapper?.tool ?? toolNames.find((name) => name === chosenTool) ?? defaultTool;
  const choices = slots.map((slot) => ({ label: slot.spec.label, ...chooseDefinition(slot, tool) }));
  const schemas = choices.map(({ schema }) => schema);
  const slotValue = chooseValue(valueSlot, schemas);
  const { value, result, description } = slotValue;

  const run = buildRun(pane, slotValue, schemas, tool);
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
    toolNames: valueSlot.wrapper?.tool ? [] : toolNames,
  };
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
  return memoizeLast((chosenTool: string | undefined, ...[value = '', ...schemas]: string[]) => {
    const slots = schemaReaders.map((read, i) => read(schemas[i] ?? ''));
    return checkPane(pane, readValue(value), slots, validator, chosenTool);
  });
}
