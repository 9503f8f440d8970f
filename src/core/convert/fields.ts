import type { Tool } from '../formats/events';
import { equal, setMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { JsonObject } from '../json/value';
import { list } from '../text';
import type { Loss } from './losses';
import { noteFor } from './notes';

/** The fields that every conversion writes itself, in each format's spelling. */
const CONVERTED = /^(?:name|description|parameters(?:_?json_?schema)?|input_?schema)$/i;

/** The object that has the name. Some formats wrap it, as in `function` or `toolSpec`. */
const bodyOf = (tool: JsonNode): JsonNode =>
  tool.has('name') ? tool : (tool.children().find((child) => child.has('name')) ?? tool);

/** The other fields of a definition and of its wrapper. SDKs print a field that is not set as null. */
function extraFields(tool: JsonNode): JsonNode[] {
  const body = bodyOf(tool);
  const outer = body === tool ? [] : tool.children().filter(({ key }) => key !== body.key);
  return [...outer, ...body.children()].filter(
    ({ key, value }) => value !== null && !CONVERTED.test(String(key)) && !(key === 'type' && value === 'function'),
  );
}

const isOutput = ({ value }: JsonNode, { output }: Tool): boolean => value === output?.node.value;

/** The fields that the model reads, and that only one format has. */
export const exampleFields = ({ node }: Tool): JsonNode[] =>
  extraFields(node).filter(({ key }) => key === 'input_examples');

/** Copies the fields that a conversion does not write, such as `cache_control`, to a tool of the same format. */
export function copyExtraFields(original: Tool, written: JsonNode): void {
  const body = bodyOf(written);
  const originalBody = bodyOf(original.node);
  for (const field of extraFields(original.node)) {
    const isDecided =
      (field.key === 'strict' && field.value === true) || (original.side === 'server' && isOutput(field, original));
    const owner = field.parent?.value === originalBody.value ? body : written;
    if (!isDecided && !owner.has(field.key)) setMember(owner.value as JsonObject, field.key, field.exact);
  }
}

/** The fields of the original that the written tool does not have. */
export function fieldLosses(original: Tool, written: JsonNode): Loss[] {
  const kept = new Map(extraFields(written).map(({ key, exact }) => [key, exact]));
  const description = bodyOf(written).string('description') ?? '';
  const missing = extraFields(original.node).filter((field) => {
    const isDefault = field.key === 'type' || (field.key === 'strict' && field.value === false);
    return (
      !isDefault && !equal(kept.get(field.key), field.exact) && !(isOutput(field, original) && kept.has('outputSchema'))
    );
  });
  const moved = missing.filter((field) => description.includes(noteFor(field)));
  const names = missing.flatMap((field) => (moved.includes(field) ? [] : String(field.key)));
  if (original.scope !== undefined) names.push(`its namespace ${original.scope}`);
  const messages = moved.map(({ key }) => `Moved ${key} into the description.`);
  if (names.length > 0) messages.push(`Left out ${list(names, 'and', Infinity)}.`);
  return messages.map((message) => ({ kind: 'dropped', message }));
}
