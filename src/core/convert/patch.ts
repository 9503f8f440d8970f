import { setMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { isExclusiveUnion } from '../schema/meaning/rejection';
import * as check from '../schema/targets/checks';
import type { Outline } from '../schema/outline';
import { toValidNames, type NameRules } from './names';

/** Edits a schema in place, for a target that supports most of JSON Schema. */
export type Patch = (outline: Outline) => void;

const membersOf = (schema: JsonNode): JsonObject => schema.value as JsonObject;

export const patchForOpenAi: Patch = (outline) => {
  for (const [schema] of check.arraysWithoutItems(outline)) membersOf(schema).items = {};
  membersOf(outline.root).properties ??= {};
  for (const [keyword] of [...check.nonScalarEnums(outline), ...check.patterns(check.UNICODE_CLASS)(outline)]) {
    if (keyword.parent) delete membersOf(keyword.parent)[keyword.key];
  }
};

export const patchForMcp: Patch = ({ root }) => {
  for (const { key, value, parent } of root.object('properties')?.children() ?? []) {
    if (parent && value === false) setMember(membersOf(parent), key, { not: {} });
  }
};

export const patchForGemini: Patch = (outline) => {
  // Gemini reads `oneOf` as `anyOf`, so the result says what will happen.
  for (const union of outline.keywords('oneOf')) {
    if (isExclusiveUnion(outline.root, union) || union.parent.has('anyOf')) continue;
    membersOf(union.parent).anyOf = union.value;
    delete membersOf(union.parent).oneOf;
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

/** Renames the properties whose names the target rejects. Returns each old name with its new one. */
export function renameProperties(outline: Outline, rules: NameRules): [string, string][] {
  const names = [...new Set(outline.properties.map(({ key }) => String(key)))];
  const renamed = new Map(toValidNames(names, rules).map((name, index) => [names[index]!, name]));
  const changed = [...renamed].filter(([before, after]) => before !== after);
  if (changed.length === 0) return changed;
  for (const schema of outline.schemas) {
    const members = membersOf(schema);
    const properties = schema.object('properties')?.children();
    if (properties)
      members.properties = Object.fromEntries(properties.map(({ key, value }) => [renamed.get(`${key}`), value]));
    if (members.required)
      members.required = schema.items('required').map(({ value }) => renamed.get(value as string) ?? value);
  }
  return changed;
}
