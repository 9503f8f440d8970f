import { getOrCreate } from '../../collections';
import { traitsOf } from '../../formats';
import type { Tool } from '../../formats/events';
import { equal } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { briefMember } from '../../json/wording';
import { toolKey } from '../../run/catalog';
import { compareNumbers, isNumeric, shapesOf } from '../../schema/meaning/shape';
import { nearestName } from '../../schema/nearest-name';
import { findMisplacedSchema } from '../../schema/targets/checks';
import type { Outline } from '../../schema/outline';
import { quote, shorten, splitWords } from '../../text';
import type { DefinitionProblem } from './rules';
import type { SentDefinitions } from './sent-definitions';

/** Definitions that are valid, but probably do not do what their author intended. */

const KEYWORDS = splitWords(`properties required items enum additionalProperties minimum maximum minLength maxLength
  minItems maxItems uniqueItems pattern anyOf oneOf allOf`);
const COMMON_KEYWORDS = new Set([
  ...KEYWORDS,
  'type',
  'description',
  'title',
  'default',
  'format',
  '$schema',
  '$ref',
  '$defs',
]);
const BOUNDS = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
] as const;

export function* misspeltKeywords(outline: Outline, subject: string): Iterable<DefinitionProblem> {
  for (const [name, [keyword]] of outline.byKeyword) {
    const intended = COMMON_KEYWORDS.has(name) ? undefined : nearestName(name, KEYWORDS, 1);
    if (intended === undefined || !keyword?.parent || keyword.parent.has(intended)) continue;
    const message = `In ${subject}, ${outline.at(keyword.parent)} has ${quote(name)}, which is not a keyword and does nothing. Rename it to ${quote(intended)}.`;
    yield { rule: 'definition/misspelt', message, place: keyword };
  }
}

export function misplacedSchema(tool: Tool): DefinitionProblem[] {
  const misplaced =
    tool.kind === 'function' && traitsOf(tool).isInputSchemaOptional ? findMisplacedSchema(tool) : undefined;
  if (!misplaced) return [];
  const message = `The schema of ${shorten(tool.name, 200)} is under ${misplaced.key}, so the model is shown a tool with no arguments. Rename it to parameters.`;
  return [{ rule: 'definition/misspelt', message, tool: tool.name, place: misplaced }];
}

export function misplacedStrict({ name, node, strict }: Tool): DefinitionProblem[] {
  const flag = node.has('function') && !strict ? node.get('strict') : undefined;
  if (flag?.value !== true) return [];
  const message = `"strict": true is next to "function" in ${shorten(name, 200)}, where it does nothing. Move it inside.`;
  return [{ rule: 'definition/misspelt', message, tool: name, place: flag }];
}

function* conflictingKeywords(outline: Outline): Iterable<[schema: JsonNode, first: JsonNode, second: JsonNode]> {
  for (const options of outline.keywords('enum')) {
    const schema = options.parent;
    const type = schema?.get('type');
    if (schema && type && options.items().length > 0 && shapesOf(outline.root, [schema]).length === 0)
      yield [schema, options, type];
  }
  for (const [minKeyword, maxKeyword] of BOUNDS) {
    for (const min of outline.keywords(minKeyword)) {
      const max = min.parent?.get(maxKeyword);
      if (!min.parent || !max || !isNumeric(min.exact) || !isNumeric(max.exact)) continue;
      if (compareNumbers(min.exact, max.exact) > 0) yield [min.parent, min, max];
    }
  }
}

export function* contradictions(outline: Outline, subject: string): Iterable<DefinitionProblem> {
  for (const [schema, first, second] of conflictingKeywords(outline)) {
    const message = `In ${subject}, no value can pass ${outline.at(schema)}: it has ${briefMember(first)} and ${briefMember(second)}. Change one of them.`;
    yield { rule: 'definition/contradiction', message, place: first };
  }
}

/** Two different tools with the same name in one request. This is a problem for any provider. */
export function duplicateNames(sent: readonly SentDefinitions[]): DefinitionProblem[] {
  const problems = new Map<string, DefinitionProblem>();
  for (const { request } of sent) {
    const seen = new Map<string, Tool>();
    for (const tool of request.tools ?? []) {
      const { name, node } = tool;
      const first = getOrCreate(seen, toolKey(tool), () => tool);
      if (first.node.parent?.value !== node.parent?.value || equal(first.node.exact, node.exact)) continue;
      const message = `Two different tools are named ${shorten(name, 200)} in one request, so a call with that name is ambiguous. Rename one.`;
      problems.set(name, { rule: 'definition/duplicate', severity: 'warning', message, tool: name, place: node });
    }
  }
  return [...problems.values()];
}
