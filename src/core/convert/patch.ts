import { setMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { isExclusiveUnion } from '../schema/meaning/rejection';
import * as check from '../schema/targets/checks';
import type { Outline } from '../schema/outline';
import { quote } from '../text';
import { schemaLocationOf, type Losses } from './losses';
import { toValidNames, type NameRules } from './names';

/** Edits a schema in place, for a target that supports most of JSON Schema. */
export type Patch = (outline: Outline, losses: Losses) => void;

const membersOf = (schema: JsonNode): JsonObject => schema.value as JsonObject;

export const patchForOpenAi: Patch = (outline, losses) => {
  for (const [schema] of check.arraysWithoutItems(outline)) membersOf(schema).items = {};
  membersOf(outline.root).properties ??= {};
  for (const [keyword] of [...check.nonScalarEnums(outline), ...check.patterns(check.UNICODE_CLASS)(outline)]) {
    losses.remove(keyword);
    if (keyword.parent) delete membersOf(keyword.parent)[keyword.key];
  }
};

export const patchForMcp: Patch = ({ root }) => {
  for (const { key, value, parent } of root.object('properties')?.children() ?? []) {
    if (parent && value === false) setMember(membersOf(parent), key, { not: {} });
  }
};

export const patchForGemini: Patch = (outline, losses) => {
  for (const union of outline.keywords('oneOf')) {
    if (!isExclusiveUnion(outline.root, union))
      losses.add('loosened', `Gemini reads the oneOf of ${schemaLocationOf(union)} as anyOf.`);
  }
  for (const [name] of check.undeclaredRequired(outline)) {
    const owner = name.parent?.parent;
    if (!owner) continue;
    const schema = membersOf(owner);
    setMember((schema.properties ??= {}) as JsonObject, name.value as string, schema.additionalProperties ?? {});
  }
  for (const { value, exact, parent } of outline.keywords('const')) {
    if (!parent || parent.has('enum') || typeof value === 'object' || typeof value === 'boolean') continue;
    setMember((membersOf(parent).enum = []), 0, exact);
    delete membersOf(parent).const;
  }
  for (const [schema] of check.refSiblings((name) => name.startsWith('$'))(outline)) {
    const members = membersOf(schema);
    const ref = { $ref: members.$ref! };
    if (members.anyOf) ((members.allOf ??= []) as Json[]).push(ref);
    else members.anyOf = [ref];
    delete members.$ref;
  }
};

/** Renames the properties whose names the target rejects. */
export function renameProperties(outline: Outline, rules: NameRules, losses: Losses): void {
  const names = [...new Set(outline.properties.map(({ key }) => String(key)))];
  const renamed = new Map(toValidNames(names, rules).map((name, index) => [names[index]!, name]));
  const changed = [...renamed].filter(([before, after]) => before !== after);
  if (changed.length === 0) return;
  for (const [before, after] of changed) {
    const [from, to] = [quote(before, 100), quote(after, 100)];
    losses.add('reshaped', `Renamed the property ${from} to ${to}. Rename it back in each call.`);
  }
  for (const schema of outline.schemas) {
    const members = membersOf(schema);
    const properties = schema.object('properties')?.children();
    if (properties)
      members.properties = Object.fromEntries(properties.map(({ key, value }) => [renamed.get(`${key}`), value]));
    if (members.required)
      members.required = schema.items('required').map(({ value }) => renamed.get(value as string) ?? value);
  }
}
