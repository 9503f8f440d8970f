import type { Schema } from '../formats/events';
import type { JsonNode } from '../json/node';
import { isObject, type JsonObject } from '../json/value';
import { InputError } from '../limits';
import { asJsonSchema } from '../schema/gemini';
import { Outline } from '../schema/outline';
import { findInputIssues, TARGETS } from '../schema/targets';
import type { TargetId } from '../schema/targets/target';
import { quote } from '../text';
import { CONVERTERS } from './converters';
import { schemaLosses, type Loss } from './losses';
import { modernize } from './modernize';
import { nodeOf } from './node-of';
import { renameProperties } from './patch';
import { Rebuilder } from './rebuild';
import { withObjectRoot } from './root';

interface ConvertedSchema {
  /** Undefined if the target writes a tool with no properties without a schema. */
  value?: JsonObject;
  losses: Loss[];
}

const NO_ARGUMENTS = { type: 'object', additionalProperties: false };

function rewrite(source: JsonNode, target: TargetId): JsonNode {
  const { subset, patch } = CONVERTERS[target];
  const modern = nodeOf(modernize(nodeOf(source.value as JsonObject)));
  const root = nodeOf(withObjectRoot(modern, target === 'mcp'));
  if (subset) return nodeOf(new Rebuilder(root, subset).build());
  patch?.(new Outline(root));
  return nodeOf(root.value as JsonObject);
}

/** `isNative` says that the schema was written for this target, so it is changed only if it violates a rule. */
export function convertSchema(schema: Schema, target: TargetId, isNative: boolean): ConvertedSchema {
  const { subset, propertyNames } = CONVERTERS[target];
  const source = asJsonSchema(schema);
  if (!isObject(source.value)) throw new InputError(`Its ${schema.field} is not a JSON object.`);
  const unchanged = subset?.isOpenApi ? schema.node : source;
  if ((isNative || !subset) && findInputIssues(unchanged, TARGETS[target]).length === 0)
    return { value: unchanged.value as JsonObject, losses: [] };

  const node = rewrite(source, target);
  if (subset?.isOpenApi && !node.object('properties')?.children().length)
    return { losses: schemaLosses(source, nodeOf(NO_ARGUMENTS)) };
  const converted = asJsonSchema({ ...schema, node, dialect: subset?.isOpenApi ? 'gemini' : undefined });
  const losses = schemaLosses(source, converted, subset?.requiresAll);
  // Properties are compared by name, so they are renamed last.
  const renames = (propertyNames ? renameProperties(new Outline(node), propertyNames) : []).map(
    ([before, after]): Loss => ({
      kind: 'reshaped',
      message: `Renamed the property ${quote(before, 100)} to ${quote(after, 100)}. Rename it back in each call.`,
    }),
  );
  return { value: node.value as JsonObject, losses: [...renames, ...losses] };
}
