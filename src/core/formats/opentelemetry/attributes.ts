import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isObject, type Json } from '../../json/value';
import { firstField } from '../common/fields';

/** Dotted names as a tree, so that `gen_ai.completion.0.tool_calls.1.name` is found step by step. */
export class Attributes {
  node: JsonNode | undefined;
  private readonly branches = new Map<string, Attributes>();

  /** The attributes of a span, as an object or as OTLP's list of keys and typed values. */
  static read(node: JsonNode): Attributes | undefined {
    const { value } = node;
    const isList = Array.isArray(value);
    const hasGenAiName = isList
      ? value.some((item) => isObject(item) && isGenAiName(item.key))
      : isObject(value) && Object.keys(value).some(isGenAiName);
    if (!hasGenAiName) return undefined;
    const root = new Attributes();
    for (const child of node.children()) {
      const name = isList ? (child.string('key') ?? '') : String(child.key);
      const leaf = name.split('.').reduce((parent, key) => parent.branch(key), root);
      leaf.node = isList ? unwrapValue(child.get('value')) : child;
    }
    return root;
  }

  branch(key: string): Attributes {
    return getOrCreate(this.branches, key, () => new Attributes());
  }

  /** The first of these names that is set, or that has names below it. */
  at(...names: string[]): Attributes | undefined {
    const find = (name: string): Attributes | undefined =>
      name.split('.').reduce<Attributes | undefined>((parent, key) => parent?.branches.get(key), this);
    return names.map(find).find((found) => found !== undefined);
  }

  string(...names: string[]): string | undefined {
    return this.at(...names)?.node?.content()?.text || undefined;
  }

  /** OTLP writes an integer as a string. */
  number(...names: string[]): number | undefined {
    const value = this.at(...names)?.node?.value;
    return typeof value === 'number' || (typeof value === 'string' && /^\d+$/.test(value)) ? Number(value) : undefined;
  }

  /** The numbered branches under a name, in order. */
  list(...names: string[]): Attributes[] {
    const numbered = [...(this.at(...names)?.branches ?? [])].filter(([key]) => /^\d+$/.test(key));
    return numbered.sort(([a], [b]) => Number(a) - Number(b)).map(([, branch]) => branch);
  }
}

function isGenAiName(name: Json | undefined): boolean {
  return (
    typeof name === 'string' &&
    (name.startsWith('gen_ai.') || name.startsWith('llm.') || name === 'pydantic_ai.all_messages')
  );
}

function unwrapValue(value: JsonNode | undefined): JsonNode | undefined {
  const first = firstField(value, 'arrayValue')?.items('values')[0];
  return firstField(first ?? value, 'stringValue', 'intValue', 'doubleValue', 'boolValue') ?? value;
}
