import { getOrCreate } from '../collections';
import type { JsonNode } from '../json/node';
import { pointerKeys } from '../json/pointer';
import type { Json } from '../json/value';
import { draftOf } from './dialect';
import { walkSchema } from './walk';

/** The base URI of a schema that has no `$id`. The domain is reserved, and nothing is ever fetched. */
export const DEFAULT_BASE = 'https://schema.invalid/root';

interface Addresses {
  /** Schemas by `$id`, and by `$id#anchor`. */
  named: Map<string, JsonNode>;
  /** The address of each schema that starts a resource. */
  bases: Map<Json, string>;
}

const addressesOf = new WeakMap<JsonNode, Addresses>();

function split(reference: string, base: string): [address: string, fragment: string] {
  const hash = reference.includes('#') ? reference.indexOf('#') : reference.length;
  const path = reference.slice(0, hash);
  const fragment = reference.slice(hash + 1);
  if (path === '') return [base, fragment];
  return [URL.canParse(path, base) ? new URL(path, base).href : path, fragment];
}

function baseOf(node: JsonNode | undefined, bases: Addresses['bases']): string {
  return node ? (bases.get(node.value) ?? baseOf(node.parent, bases)) : DEFAULT_BASE;
}

function findAddresses(root: JsonNode): Addresses {
  const draft = draftOf(root);
  const named = new Map([[DEFAULT_BASE, root]]);
  const bases = new Map<Json, string>();
  walkSchema(root, (schema) => {
    const isIgnored = draft <= 7 && schema.has('$ref') && schema !== root;
    const id = isIgnored ? undefined : schema.string(draft === 4 ? 'id' : '$id');
    const anchors = draft > 7 ? [schema.string('$anchor'), schema.string('$dynamicAnchor')] : [];
    if (id !== undefined) {
      const [address, anchor] = split(id, baseOf(schema, bases));
      if (!named.has(address)) named.set(address, schema);
      bases.set(schema.value, address);
      anchors.push(anchor);
    }
    for (const anchor of anchors) if (anchor) named.set(`${baseOf(schema, bases)}#${anchor}`, schema);
  });
  return { named, bases };
}

/** An invalid `%` escape is kept as it is, because some generators do not escape names. */
function decode(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** What `reference`, written in the schema `from`, points at within `root`. `remote` is another document. */
export function lookUpRef(root: JsonNode, from: JsonNode, reference: string): JsonNode | 'remote' | 'dangling' {
  const { named, bases } = getOrCreate(addressesOf, root, () => findAddresses(root));
  const [address, encoded] = split(reference, baseOf(from, bases));
  let target = named.get(address);
  if (!target) return 'remote';
  const fragment = decode(encoded);
  if (fragment !== '' && !fragment.startsWith('/')) return named.get(`${address}#${fragment}`) ?? 'dangling';
  for (const key of pointerKeys(fragment)) target = target?.get(key);
  return target ?? 'dangling';
}

/** The target of a schema's `$ref`, by pointer, anchor or `$id`. Undefined if it has none within `root`. */
export function resolveRef(root: JsonNode, schema: JsonNode): JsonNode | undefined {
  const reference = schema.string('$ref');
  const target = reference === undefined ? undefined : lookUpRef(root, schema, reference);
  return typeof target === 'string' ? undefined : target;
}
