import { getOrCreate } from '../collections';
import type { McpResult, Schema } from '../formats/events';
import type { JsonNode, Place } from '../json/node';
import { sourcePassage } from '../json/passage';
import { Payload } from '../json/payload';
import { checkValue, NO_FINAL_RESULT, type Check } from '../rules/checks';
import { SEVERITIES } from '../rules/finding';
import { describeFailure } from '../rules/results/errors';
import { checkStructuredContent } from '../rules/results/structured';
import { duplicateKeys } from '../rules/syntax/duplicates';
import { explainCheck, explainNumbers } from '../rules/explain/values/explain';
import { resolveRef } from '../schema/refs';
import type { BoundSchema, Validator } from '../schema/validator';
import { syntaxFinding, type PaneFinding } from './findings';
import { chooseDefinition, type SchemaSlot } from './schema-slot';
import type { ValueSlot } from './value-slot';

export type CheckPaneName = 'arguments' | 'result';

const SUBJECTS = { arguments: 'arguments', result: 'output' } as const;

export interface SlotVerdict {
  label: string;
  state: Check['state'];
  /** Why it was not checked, and the place to blame in that slot's text. */
  reason?: string;
  place?: Place;
  schema?: Schema;
  /** The tool whose definition held the schema. */
  tool?: string;
}

/** A hand-pasted value against each schema slot. */
export interface PaneCheck {
  json: Check['state'];
  verdicts: SlotVerdict[];
  /** The gravest first. */
  findings: PaneFinding[];
  /** What the value was taken from, if it was not bare. */
  wrapper?: string;
  tool?: string;
  /** The tools to choose among. None where the value names its own. */
  toolNames: string[];
}

/** Whether a schema names most keys of this object, so that it describes the object and not a value inside it. */
function describes({ node: root }: Schema, node: JsonNode): boolean {
  const own = resolveRef(root, root) ?? root;
  const branches = ['allOf', 'anyOf', 'oneOf'].flatMap((keyword) => own.items(keyword));
  const declared = [own, ...branches].flatMap((one) => (resolveRef(root, one) ?? one).object('properties') ?? []);
  if (Array.isArray(node.value)) return own.has('items') || own.has('prefixItems') || own.string('type') === 'array';
  const keys = node.children().map(({ key }) => key);
  return keys.filter((key) => declared.some((properties) => properties.has(key))).length > keys.length / 2;
}

/** With no value to check, a fault of the schema itself is still worth telling. */
async function unanswered(schema: BoundSchema, outcome: McpResult | undefined, hasValue: boolean): Promise<Check> {
  const trial = await checkValue(Payload.text(sourcePassage('null')), schema);
  if (trial.state === 'unchecked') return trial;
  if (!outcome) return { state: 'unchecked', reason: hasValue ? 'The value is not JSON.' : 'Paste a value to check.' };
  if (outcome.kind !== 'result' || outcome.isError) return NO_FINAL_RESULT[outcome.kind];
  return { state: 'failed', violations: [], schema };
}

/** What is wrong with an MCP result as a whole: it is an error, or its structuredContent is missing or a string. */
async function outcomeFinding(outcome: McpResult, check: Check): Promise<PaneFinding | undefined> {
  if (outcome.kind !== 'result' || outcome.isError) return describeFailure(outcome, 'The call');
  const fault = await checkStructuredContent({ outcome, subject: 'the result', check });
  if (!fault) return undefined;
  const rules = fault.schemaRule && [{ slot: 0, node: fault.schemaRule }];
  return { ...fault, rules, fixTarget: (outcome.structured ?? outcome.node).passage() };
}

/** A fault that two schemas share is one finding, with a rule in each. */
function explained(checks: Check[], pane: CheckPaneName, tool: string | undefined): PaneFinding[] {
  const findings: PaneFinding[] = [];
  const earlier = new Map<string, PaneFinding[]>();
  const isPassedElsewhere = checks.some(({ state }) => state === 'passed');
  const schemas = checks.flatMap(({ schema }) => schema ?? []);
  checks.forEach((check, slot) => {
    if (check.state === 'unchecked' || !check.schema) return;
    const owner = (isPassedElsewhere ? undefined : tool) ?? check.schema.field;
    for (const found of explainCheck(check, SUBJECTS[pane], owner, { otherSchemas: schemas })) {
      const rules = found.schemaRule ? [{ slot, node: found.schemaRule }] : [];
      const key = `${found.rule} ${found.pointer} ${found.schemaRule?.text.replace(/\s/g, '')}`;
      const twin = slot > 0 ? earlier.get(key)?.shift() : undefined;
      if (twin) twin.rules!.push(...rules);
      else findings.push({ ...found, rules, fixTarget: check.value!.passage });
      if (slot === 0 && checks.length > 1) getOrCreate(earlier, key, () => []).push(findings.at(-1)!);
    }
  });
  return findings;
}

/** `chosenTool` picks among several definitions, unless the value is a call that names its own. */
export async function checkPane(
  pane: CheckPaneName,
  valueSlot: ValueSlot,
  slots: readonly SchemaSlot[],
  validator: Validator,
  chosenTool?: string,
): Promise<PaneCheck> {
  const all = slots.flatMap(({ definitions }) => definitions).sort((a, b) => Number(!a.schema) - Number(!b.schema));
  const toolNames = [...new Set(all.flatMap(({ name }) => name ?? []))];
  const tool = valueSlot.wrapper?.tool ?? toolNames.find((name) => name === chosenTool) ?? all[0]?.name;
  const chosen = slots.map((slot, i) =>
    chooseDefinition(slot, tool, pane === 'arguments' && i === 0 ? 'model' : 'server'),
  );
  const schemas = chosen.flatMap((definition) => (definition?.schema ? validator.bind(definition.schema) : []));
  const envelope = valueSlot.wrapper?.node;
  const wrapper = envelope && schemas.some((schema) => describes(schema, envelope)) ? undefined : valueSlot.wrapper;
  const value = wrapper ? wrapper.value : valueSlot.bare;

  const checks: Check[] = [];
  for (const [i, { error }] of slots.entries()) {
    const { name, schema } = chosen[i] ?? {};
    const lack = chosen[i]
      ? `${name ?? 'The definition'} declares no ${pane === 'result' ? 'output ' : ''}schema.`
      : `No definition of ${tool} is here.`;
    if (!schema) checks.push({ state: 'unchecked', reason: error?.reason ?? lack });
    else
      checks.push(
        await (value?.node
          ? checkValue(value, validator.bind(schema))
          : unanswered(validator.bind(schema), wrapper?.result, value !== undefined)),
      );
  }

  const wantsObject = pane === 'arguments' && !checks.some(({ state }) => state === 'passed');
  const isSuspect = value && (!value.node || (wantsObject && typeof value.node.value === 'string'));
  const syntax = isSuspect && syntaxFinding(value.passage, 'The value', { schema: schemas[0], wantsObject });
  const ofWhole = syntax || (wrapper?.result && (await outcomeFinding(wrapper.result, checks[0]!)));
  const findings = ofWhole ? [ofWhole] : explained(checks, pane, tool);
  if (value?.node) findings.push(...duplicateKeys(value.node, 'the value'));
  if (value?.node && checks.every(({ state }) => state === 'unchecked'))
    findings.push(...explainNumbers(value.node, SUBJECTS[pane]));
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

  const verdicts = checks.map((check, i): SlotVerdict => {
    const { label, error } = slots[i]!;
    const verdict = { label, state: check.state, schema: chosen[i]?.schema, tool: chosen[i]?.name };
    if (check.state !== 'unchecked') return verdict;
    return { ...verdict, reason: check.reason, place: check.rule ?? error?.place };
  });
  const json = !valueSlot.bare ? 'unchecked' : value?.syntaxError ? 'failed' : 'passed';
  return {
    json,
    verdicts,
    findings,
    wrapper: wrapper?.description,
    tool,
    toolNames: valueSlot.wrapper?.tool ? [] : toolNames,
  };
}
