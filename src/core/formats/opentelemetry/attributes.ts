import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isObject, type Json } from '../../json/value';
import { field, firstField, listOf, stringAt } from '../common/fields';

const OTHER_NAMES = new Set(['pydantic_ai.all_messages', 'ai.operationId']);

/** Dotted names as a tree, so that `gen_ai.completion.0.tool_calls.1.name` is found step by step. */
export class Attributes {
  /** For a list in OTLP, this is its first item. */
  node: JsonNode | undefined;
  allValues: JsonNode | undefined;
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
      leaf.allValues = isList ? child.get('value') : child;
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
  return typeof name === 'string' && (name.startsWith('gen_ai.') || name.startsWith('llm.') || OTHER_NAMES.has(name));
}

function unwrapValue(value: JsonNode | undefined): JsonNode | undefined {
  const first = firstField(value, 'arrayValue')?.items('values')[0];
  return firstField(first ?? value, 'stringValue', 'intValue', 'doubleValue', 'boolValue') ?? value;
}

/** The status is beside the attributes. OTLP writes an error as the code 2. */
export function errorOf(span: Attributes, { parent }: JsonNode): JsonNode | undefined {
  const status = field(parent, 'status');
  const code = firstField(status, 'code', 'status_code');
  const hasFailed = code?.value === 2 || code?.content()?.text.endsWith('ERROR');
  const type = span.at('error.type')?.node;
  return hasFailed ? (firstField(status, 'message', 'description') ?? type ?? code) : type;
}

export function traceIdOf({ parent }: JsonNode): string | undefined {
  return (
    stringAt(parent, 'traceId') ?? stringAt(parent?.object('context') ?? parent?.object('_spanContext'), 'traceId')
  );
}

/** A text that sorts spans by their start. */
export function startOf({ parent }: JsonNode): string {
  const start = firstField(parent, 'startTimeUnixNano', 'startTime');
  // The console exporter of JavaScript prints seconds and nanoseconds as a pair.
  return listOf(start)
    .map(({ text }) => text.padStart(10, '0'))
    .join();
}
