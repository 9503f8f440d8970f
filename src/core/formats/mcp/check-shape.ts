import type { JsonNode } from '../../json/node';
import { isObject, type Json, type JsonObject } from '../../json/value';
import { brief } from '../../json/wording';
import { list, quote } from '../../text';
import { otherCase } from '../common/fields';
import type { Field, McpShape } from './message-shapes';
import { isBefore } from './revisions';
import { mcpField } from './shapes';

export interface ShapeOptions {
  revision?: string;
  /** In an SDK's dump, null means unset and names may be snake_case. */
  isDump?: boolean;
}

export interface McpMismatch {
  place: JsonNode;
  /** The rest of a sentence that starts with the path of `place`, with its full stop. */
  problem: string;
  /**
   * `invalid`: it breaks the revision's schema. `unspecified`: the revision does not define it, but the TypeScript
   * clients reject it. `too-new`: those clients accept it, but the revision does not have it.
   */
  kind: 'invalid' | 'unspecified' | 'too-new';
}

/** Finds its place when it is given the node of the value, so that a valid message creates no nodes. */
type Pending = ((node: JsonNode) => McpMismatch) | undefined;

/** The first part of a value that does not have its shape. One is enough for a client to reject the message. */
export function findMcpMismatch(node: JsonNode, shape: McpShape, options: ShapeOptions): McpMismatch | undefined {
  return check(node.value, shape, options)?.(node);
}

/** A path as in JavaScript: `content[0].data`. */
export function pathFrom(root: JsonNode, part: JsonNode): string {
  const { parent, key } = part;
  if (!parent || part === root) return '';
  const outer = pathFrom(root, parent);
  if (typeof key === 'number') return `${outer}[${key}]`;
  return outer ? `${outer}.${key}` : key;
}

function check(value: Json, shape: McpShape, options: ShapeOptions): Pending {
  switch (shape.kind) {
    case 'value':
      return shape.test(value) ? undefined : mustBe(shape.expected);
    case 'array':
      return Array.isArray(value) ? checkEach(value.entries(), shape.of, options) : mustBe('an array');
    case 'one-or-array':
      return Array.isArray(value) ? checkEach(value.entries(), shape.of, options) : check(value, shape.of, options);
    case 'map':
      return isObject(value) ? checkEach(Object.entries(value), shape.of, options) : mustBe('an object');
    case 'object':
      return isObject(value) ? checkFields(value, shape.fields, shape.oneOf, options) : mustBe('an object');
    case 'by-type':
      return isObject(value) ? checkByType(value, shape.types, options) : mustBe('an object with a type');
    case 'since': {
      const found = check(value, shape.of, options);
      return found && isBefore(options.revision, shape.revision) ? unspecified(found) : found;
    }
  }
}

function checkEach(members: Iterable<[string | number, Json]>, shape: McpShape, options: ShapeOptions): Pending {
  for (const [key, member] of members) {
    const found = check(member, shape, options);
    if (found) return (node) => found(node.get(key) ?? node);
  }
  return undefined;
}

function fieldOf(owner: JsonObject, name: string, { isDump }: ShapeOptions): Json | undefined {
  return isDump ? (owner[name] ?? owner[otherCase(name)] ?? undefined) : owner[name];
}

function checkFields(owner: JsonObject, fields: Field[], oneOf: string[] | undefined, options: ShapeOptions): Pending {
  for (const { name, isRequired, shape } of fields) {
    const value = fieldOf(owner, name, options);
    if (value === undefined) {
      if (isRequired) return lacks([name]);
      continue;
    }
    const found = check(value, shape, options);
    if (!found) continue;
    const advice = value === null && !isRequired ? ' Leave it out when it is not set.' : '';
    return (node) => {
      const mismatch = found(mcpField(node, name) ?? node);
      return { ...mismatch, problem: mismatch.problem + advice };
    };
  }
  return oneOf?.every((name) => fieldOf(owner, name, options) === undefined) ? lacks(oneOf) : undefined;
}

function checkByType(block: JsonObject, types: Map<string, McpShape>, options: ShapeOptions): Pending {
  const { type } = block;
  if (typeof type !== 'string') return invalid('has no type.');
  const shape = types.get(type);
  if (!shape) return unspecified(invalid(`has the type ${quote(type)}, and MCP has only ${list([...types.keys()])}.`));
  const found = check(block, shape, options);
  if (found || shape.kind !== 'since' || !isBefore(options.revision, shape.revision)) return found;
  const problem = `has the type ${type}, which MCP ${options.revision} does not have yet.`;
  return (place) => ({ place, problem, kind: 'too-new' });
}

function invalid(problem: string): NonNullable<Pending> {
  return (place) => ({ place, problem, kind: 'invalid' });
}

function unspecified(found: NonNullable<Pending>): Pending {
  return (node) => ({ ...found(node), kind: 'unspecified' });
}

function mustBe(expected: string): Pending {
  return (place) => invalid(`is ${brief(place, 40)}, but must be ${expected}.`)(place);
}

function lacks(names: string[]): Pending {
  return (place) => {
    const misnamed = names.map(otherCase).find((other) => !names.includes(other) && place.has(other));
    const expected = list(names, 'or');
    const problem = misnamed ? `has ${misnamed}, where MCP reads ${expected}. Rename it.` : `lacks ${expected}.`;
    return invalid(problem)(place);
  };
}
