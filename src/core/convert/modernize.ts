import { getOrCreate } from '../collections';
import { copy, setMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import { isObject, type Json, type JsonObject } from '../json/value';
import { draftOf } from '../schema/dialect';
import { keywordsOf } from '../schema/keywords';
import { typesOf } from '../schema/meaning/shape';
import { resolveRef } from '../schema/refs';
import { findKeywordErrors, TYPES } from '../schema/keyword-errors';
import { isSchema, schemasUnder } from '../schema/walk';
import { splitWords } from '../text';

const ADDRESSING = new Set(['$schema', '$id', '$anchor', '$dynamicAnchor', '$recursiveAnchor', '$defs', 'definitions']);
export const ANNOTATIONS = new Set(
  splitWords('title description default examples $comment deprecated readOnly writeOnly'),
);

/** Keywords that have no effect in their draft, or that the conversion expresses in another way. */
function isObsolete(name: string, value: Json, draft: number): boolean {
  if (/^(?:exclusiveM..imum|required)$/.test(name)) return typeof value === 'boolean';
  return ADDRESSING.has(name) || (name === 'id' && draft === 4) || (name === 'prefixItems' && draft !== 2020);
}

/** Rewrites a schema as valid draft 2020-12, in which every `$ref` points to `#` or to the top-level `$defs`. */
export function modernize(root: JsonNode): JsonObject {
  const draft = draftOf(root);
  const definitions = new Map<Json, { name: string; target: JsonNode }>();
  const uses = new Map<string, number>();

  function referTo(target: JsonNode): string {
    if (target.value === root.value) return '#';
    const { name } = getOrCreate(definitions, target.value, () => {
      const stem = String(target.key).replace(/[^a-zA-Z0-9_-]/g, '_');
      uses.set(stem, (uses.get(stem) ?? 0) + 1);
      return { name: uses.get(stem) === 1 ? stem : `${stem}.${uses.get(stem)}`, target };
    });
    return `#/$defs/${name}`;
  }

  function writeEach(keyword: JsonNode): Json {
    if (Array.isArray(keyword.value)) return keyword.items().map(write);
    const isMap = schemasUnder(keyword)[0] !== keyword;
    return isMap ? Object.fromEntries(keyword.children().map((one) => [one.key, write(one)])) : write(keyword);
  }

  function write(schema: JsonNode): Json {
    if (!isObject(schema.value)) return schema.value === false ? false : {};
    const out: JsonObject = {};
    const known = new Set(keywordsOf(schema, draft).map(({ key }) => key));
    const types = typesOf(schema);
    const isTuple = Array.isArray(schema.get('items')?.value);
    for (const keyword of schema.children()) {
      const { value, exact } = keyword;
      const name = String(keyword.key);
      const isBesideRef = draft <= 7 && schema.has('$ref') && name !== '$ref' && !ANNOTATIONS.has(name);
      if (isObsolete(name, value, draft) || isBesideRef || (name === 'additionalItems' && !isTuple)) continue;
      if (name === '$ref' || name === '$dynamicRef' || name === '$recursiveRef') {
        const target = name === '$ref' ? resolveRef(root, schema) : undefined;
        if (target && isSchema(target)) out.$ref = referTo(target);
      } else if (name === 'type' && types[0] && types.every((type) => TYPES.includes(type))) {
        out.type = Array.isArray(value) ? [...new Set(types)] : types[0];
      } else if (name === 'items' && isTuple) {
        if (keyword.items().length > 0) out.prefixItems = writeEach(keyword);
      } else if (name === 'additionalItems') out.items = write(keyword);
      else if (name === 'dependencies') {
        for (const one of keyword.children()) {
          const isList = Array.isArray(one.value);
          const dependents = (out[isList ? 'dependentRequired' : 'dependentSchemas'] ??= {}) as JsonObject;
          const names = one.items().flatMap((item) => item.content()?.text ?? []);
          setMember(dependents, one.key, isList ? names : write(one));
        }
      } else {
        const hasSubschemas = schemasUnder(keyword).length > 0 || name === 'properties';
        const errors = known.has(name) ? findKeywordErrors(keyword, draft) : [];
        // Draft 4 makes a bound exclusive with a boolean flag. Later drafts put the number in that keyword.
        const flag = /^m..imum$/.test(name) ? `exclusiveM${name.slice(1)}` : '';
        if (errors.some(([part]) => !hasSubschemas || part.value === value)) continue;
        if (hasSubschemas) out[name] = writeEach(keyword);
        else setMember(out, flag && schema.get(flag)?.value === true ? flag : name, copy(exact));
      }
    }
    // Draft 3 put `"required": true` on the property itself.
    const properties = schema.object('properties')?.children() ?? [];
    const flagged = properties.filter((one) => one.get('required')?.value === true).map(({ key }) => key);
    if (flagged.length > 0) out.required = [...new Set([...((out.required ?? []) as Json[]), ...flagged])];
    return out;
  }

  const modern = write(root) as JsonObject;
  // The map grows during this loop when one definition refers to another.
  for (const { name, target } of definitions.values())
    setMember((modern.$defs ??= {}) as JsonObject, name, write(target));
  return modern;
}
