import type { Schema } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import { brief, briefMember } from '../../json/wording';
import { findSchemaErrors, type SchemaError } from '../../schema/schema-errors';
import { asJsonSchema, pastedNode } from '../../schema/gemini';
import { appliesInPlace } from '../../schema/keywords';
import { rejectingKeywordAmong } from '../../schema/meaning/rejection';
import { shapesOf } from '../../schema/meaning/shape';
import { nearestName } from '../../schema/nearest-name';
import { undeclaredRequired } from '../../schema/targets/checks';
import { outlineOf, type Outline } from '../../schema/outline';
import type { Validator } from '../../schema/validator';
import { list, quote, shorten } from '../../text';
import { contradictions, misspeltKeywords } from './likely-mistakes';
import { toDefinitionFinding, type DefinitionFinding, type DefinitionProblem } from './rules';

const ERROR_KINDS = [
  { rule: 'definition/invalid', kinds: new Set(['invalid', 'loop']) },
  { rule: 'definition/dangling-ref', kinds: new Set(['dangling']) },
] as const;

function* describeErrors(errors: readonly SchemaError[], subject: string): Iterable<DefinitionProblem> {
  for (const { rule, kinds } of ERROR_KINDS) {
    const matching = errors.filter(({ kind }) => kinds.has(kind));
    const details = matching.map(({ detail }) => detail);
    if (matching[0]) yield { rule, message: `In ${subject}, ${list(details, 'and', 6)}.`, place: matching[0].place };
  }
  for (const { place, detail } of errors.filter(({ kind }) => kind === 'remote')) {
    const message = `In ${subject}, ${detail}. Put that schema into $defs.`;
    yield { rule: 'definition/dangling-ref', severity: 'warning', message, place };
  }
}

function* requiredButUndeclared(outline: Outline, subject: string): Iterable<DefinitionProblem> {
  for (const [place, problem] of undeclaredRequired(outline)) {
    const name = place.value;
    const schema = place.parent?.parent;
    const properties = schema?.object('properties');
    if (typeof name !== 'string' || !schema || !properties || schema.has('patternProperties')) continue;
    const isClosed = schema.get('additionalProperties')?.value === false;
    // An open schema may require a property that its parent or one of its branches declares.
    const isBranch = schema !== outline.root && [schema, schema.parent].some((node) => node && appliesInPlace(node));
    if (!isClosed && (isBranch || shapesOf(outline.root, [schema]).some((shape) => shape.declares(name)))) continue;
    const declared = properties.children().map(({ key }) => String(key));
    const intended = nearestName(name, declared);
    const effect = isClosed ? 'and it allows no others, so no value can pass' : 'so a model knows nothing about it';
    const advice = intended ? `Did you mean ${quote(intended)}?` : 'Declare it, or remove it from required.';
    const message = `In ${subject}, ${problem}, ${effect}. ${advice}`;
    yield { rule: 'definition/required-undeclared', severity: isClosed ? 'error' : undefined, message, place };
  }
}

async function failedKeyword(
  root: JsonNode,
  schema: JsonNode,
  value: JsonNode,
  validator: Validator,
): Promise<JsonNode | undefined> {
  const keyword = rejectingKeywordAmong(root, [schema], value.exact);
  if (keyword || !schema.has('pattern') || isContainer(value.value) || schema.has('$ref')) return keyword;
  // Only the validator may run a pattern, because it has a time limit.
  const validation = await validator.bind({ node: schema, field: 'default' }).validate(value);
  return validation.state === 'failed' ? validation.violations[0]?.rule : undefined;
}

async function invalidDefaults(outline: Outline, subject: string, validator: Validator): Promise<DefinitionProblem[]> {
  const problems: DefinitionProblem[] = [];
  for (const place of outline.keywords('default')) {
    const schema = place.parent;
    const keyword = schema && (await failedKeyword(outline.root, schema, place, validator));
    if (!keyword) continue;
    const message = `In ${subject}, ${outline.at(schema)} has the default ${brief(place)}, which fails its own ${briefMember(keyword)}. A model that copies it makes an invalid call.`;
    // A null default is only a note, because Python's schema generators write one for every `name: str = None`.
    problems.push({
      rule: 'definition/bad-default',
      severity: place.value === null ? 'note' : undefined,
      message,
      place,
    });
  }
  return problems;
}

/** The problems of a schema that do not depend on a provider. `tool` is undefined for the schema of an answer. */
export async function schemaProblems(
  schema: Schema,
  validator: Validator,
  tool?: string,
): Promise<DefinitionFinding[]> {
  if (schema.node.hasGap()) return [];
  const subject = tool === undefined ? schema.field : `${schema.field} of ${shorten(tool, 200)}`;
  const errors = findSchemaErrors(schema);
  const outline = outlineOf(asJsonSchema(schema));
  const mistakes =
    errors.length > 0
      ? []
      : [
          ...misspeltKeywords(outline, subject),
          ...contradictions(outline, subject),
          ...(await invalidDefaults(outline, subject, validator)),
        ];
  return [...describeErrors(errors, subject), ...requiredButUndeclared(outline, subject), ...mistakes].map((problem) =>
    toDefinitionFinding({ ...problem, tool, place: pastedNode(schema, problem.place) }),
  );
}
