import type { Schema } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import { brief, briefMember } from '../../json/wording';
import { findSchemaErrors } from '../../schema/schema-errors';
import { asJsonSchema, pastedNode } from '../../schema/gemini';
import { appliesInPlace } from '../../schema/keywords';
import { rejectingKeywordAmong } from '../../schema/meaning/rejection';
import { shapesOf } from '../../schema/meaning/shape';
import { nearestName } from '../../schema/nearest-name';
import { undeclaredRequired } from '../../schema/targets/checks';
import { outlineOf, type Outline } from '../../schema/outline';
import type { Validator } from '../../schema/validator';
import { list, quote, shorten } from '../../text';
import type { Finding } from '../finding';
import { contradictions, misspeltKeywords } from './likely-mistakes';

/** A finding whose place is a part of the schema. */
export type SchemaFinding = Finding & { place: JsonNode };

function* requiredFindings(outline: Outline, subject: string): Iterable<SchemaFinding> {
  for (const [name, complaint] of undeclaredRequired(outline)) {
    const schema = name.parent!.parent!;
    const isPart = schema !== outline.root && (appliesInPlace(schema) || appliesInPlace(schema.parent!));
    const isClosed = schema.get('additionalProperties')?.value === false;
    if (!schema.object('properties') || schema.has('patternProperties') || (isPart && !isClosed)) continue;
    if (!isClosed && shapesOf(outline.root, [schema]).some((shape) => shape.declares(name.value as string))) continue;
    const meant = nearestName(name.value as string, Object.keys(schema.get('properties')!.value!));
    const effect = isClosed ? 'and it allows no others, so no value can pass' : 'so a model is told nothing about it';
    yield {
      rule: 'definition/required-undeclared',
      severity: isClosed ? 'error' : 'warning',
      message: `In ${subject}, ${complaint}, ${effect}. ${meant ? `Did you mean ${quote(meant)}?` : 'Declare it, or take it out of required.'}`,
      place: name,
    };
  }
}

async function refusalOfDefault(
  { root }: Outline,
  fallback: JsonNode,
  validator: Validator,
): Promise<JsonNode | undefined> {
  const owner = fallback.parent!;
  const refusal = rejectingKeywordAmong(root, [owner], fallback.exact);
  if (refusal || !owner.has('pattern') || isContainer(fallback.value) || owner.has('$ref')) return refusal;
  // Only the validator runs patterns, since it does so under a time limit.
  const outcome = await validator.bind({ node: owner, field: 'default' }).validate(fallback);
  return outcome.state === 'failed' ? outcome.violations[0]!.rule : undefined;
}

/** What is wrong with a schema wherever it is sent. `owner` is the tool's name, if it is a tool's. */
export async function schemaProblems(schema: Schema, validator: Validator, owner?: string): Promise<SchemaFinding[]> {
  if (schema.node.hasGap()) return [];
  const subject = owner === undefined ? schema.field : `${schema.field} of ${shorten(owner, 200)}`;
  const faults = findSchemaErrors(schema);
  const findings: SchemaFinding[] = [];
  for (const [rule, kinds] of [
    ['definition/invalid', ['invalid', 'loop']],
    ['definition/dangling-ref', ['dangling']],
  ] as const) {
    const found = faults.filter(({ kind }) => (kinds as readonly string[]).includes(kind));
    if (found.length === 0) continue;
    const message = `In ${subject}, ${list(
      found.map(({ detail }) => detail),
      'and',
      6,
    )}.`;
    findings.push({ rule, severity: 'error', message, place: found[0]!.place });
  }
  const outline = outlineOf(asJsonSchema(schema));
  for (const { kind, place, detail } of faults) {
    const message = `In ${subject}, ${detail}. Put that schema into $defs.`;
    if (kind === 'remote') findings.push({ rule: 'definition/dangling-ref', severity: 'warning', message, place });
  }
  for (const find of faults.length === 0 ? [requiredFindings, misspeltKeywords, contradictions] : [requiredFindings])
    for (const finding of find(outline, subject)) findings.push(finding);
  for (const fallback of faults.length === 0 ? outline.keywords('default') : []) {
    const rule = await refusalOfDefault(outline, fallback, validator);
    if (!rule) continue;
    findings.push({
      rule: 'definition/bad-default',
      // Python's generators write this for every `name: str = None`.
      severity: fallback.value === null ? 'note' : 'warning',
      message: `In ${subject}, ${outline.at(fallback.parent!)} has the default ${brief(fallback)}, which fails its own ${briefMember(rule)}. A model that copies it makes an invalid call.`,
      place: fallback,
    });
  }
  return findings.map((finding) => ({ ...finding, tool: owner, place: pastedNode(schema, finding.place) }));
}
