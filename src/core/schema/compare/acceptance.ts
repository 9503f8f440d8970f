import { exactMember, stringify, type Exact } from '../../json/exact';
import { JsonNode } from '../../json/node';
import type { Container } from '../../json/value';
import { rejectingKeyword } from '../meaning/rejection';
import { kindOf, shapesOf, type Shape } from '../meaning/shape';
import type { Validator } from '../validator';
import { opaqueRulesOf } from './opaque';
import { isScalar } from './samples';

const nodeOf = (value: unknown): JsonNode => JsonNode.parse(stringify(value)) as JsonNode;

/** A pattern or format is validated alone. Many schemas have the same one, so it is compiled once. */
function passesAlone({ key, value: setting }: JsonNode, value: Exact, validator: Validator): boolean {
  if (key !== 'pattern' && key !== 'format') return false;
  const result = validator.bind({ node: nodeOf({ [key]: setting }), field: key }).validate(nodeOf(value));
  return !(result instanceof Promise) && result.state === 'passed' && !result.badFormats?.length;
}

function acceptsMembers(shape: Shape, container: Container, validator: Validator): boolean {
  return Object.keys(container).every((key) => {
    const schemas = Array.isArray(container) ? shape.item(Number(key)) : shape.property(key);
    return certainlyAccepts(shape.root, schemas, exactMember(container, key) ?? null, validator);
  });
}

/** Whether a value can be proved valid without compiling the schema. False does not mean that it is invalid. */
export function certainlyAccepts(
  root: JsonNode,
  schemas: readonly JsonNode[],
  value: Exact,
  validator: Validator,
): boolean {
  return shapesOf(root, schemas).some(
    (shape) =>
      !rejectingKeyword(shape, value) &&
      opaqueRulesOf(shape, kindOf(value)).every((rule) => passesAlone(rule, value, validator)) &&
      (isScalar(value) || acceptsMembers(shape, value as Container, validator)),
  );
}
