import { traitsOf } from '../../formats';
import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { briefMember } from '../../json/wording';
import { compareNumbers, isNumeric, shapesOf } from '../../schema/meaning/shape';
import { nearestName } from '../../schema/nearest-name';
import { findMisplacedSchema } from '../../schema/targets/checks';
import type { Outline } from '../../schema/outline';
import { quote, shorten, splitWords } from '../../text';
import type { SchemaFinding } from './schema-problems';

/** Definitions that are valid, but do not say what their author meant. */

const KEYWORDS = splitWords(`properties required items enum additionalProperties minimum maximum minLength maxLength
  minItems maxItems uniqueItems pattern anyOf oneOf allOf`);
const USUAL = new Set([...KEYWORDS, 'type', 'description', 'title', 'default', 'format', '$schema', '$ref', '$defs']);
const BOUNDS = splitWords('imum Length Items');

export function* misspeltKeywords(outline: Outline, subject: string): Iterable<SchemaFinding> {
  for (const [name, [keyword]] of outline.byKeyword) {
    const meant = USUAL.has(name) ? undefined : nearestName(name, KEYWORDS, 1);
    if (meant === undefined || keyword!.parent!.has(meant)) continue;
    const message = `In ${subject}, ${outline.at(keyword!.parent!)} has ${quote(name)}, which is no keyword and does nothing. Rename it to ${quote(meant)}.`;
    yield { rule: 'definition/misspelt', severity: 'warning', message, place: keyword! };
  }
}

export function misplacedSchema(tool: Tool): SchemaFinding[] {
  const stray =
    tool.kind === 'function' && traitsOf(tool).isInputSchemaOptional ? findMisplacedSchema(tool) : undefined;
  if (!stray) return [];
  const message = `The schema of ${shorten(tool.name, 200)} stands under ${stray.key}, so the model is shown a tool with no arguments. Rename it to parameters.`;
  return [{ rule: 'definition/misspelt', severity: 'warning', message, tool: tool.name, place: stray }];
}

export function misplacedStrict({ name, node, strict }: Tool): SchemaFinding[] {
  const flag = node.has('function') && !strict ? node.get('strict') : undefined;
  if (flag?.value !== true) return [];
  const message = `"strict": true stands beside "function" in ${shorten(name, 200)}, where it does nothing. Move it inside.`;
  return [{ rule: 'definition/misspelt', severity: 'warning', message, tool: name, place: flag }];
}

function* clashes(outline: Outline): Iterable<[JsonNode, JsonNode]> {
  for (const options of outline.keywords('enum')) {
    const type = options.parent!.get('type');
    if (type && options.items().length > 0 && shapesOf(outline.root, [options.parent!]).length === 0)
      yield [options, type];
  }
  for (const measure of BOUNDS) {
    for (const least of outline.keywords(`min${measure}`)) {
      const most = least.parent!.get(`max${measure}`);
      if (most && isNumeric(least.exact) && isNumeric(most.exact) && compareNumbers(least.exact, most.exact) > 0)
        yield [least, most];
    }
  }
}

export function* contradictions(outline: Outline, subject: string): Iterable<SchemaFinding> {
  for (const [one, other] of clashes(outline)) {
    const message = `In ${subject}, no value fits ${outline.at(one.parent!)}: it has ${briefMember(one)} and ${briefMember(other)}. Change one of them.`;
    yield { rule: 'definition/contradiction', severity: 'warning', message, place: one };
  }
}
