import { exactMember, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import type { Container } from '../../json/value';
import { rejectingKeyword } from '../meaning/rejection';
import { kindOf, shapesOf, type Shape } from '../meaning/shape';
import { FORMAT_SAMPLES } from './formats';
import { opaqueRulesOf } from './opaque';
import { isScalar } from './samples';

function acceptsMembers(shape: Shape, value: Exact): boolean {
  if (isScalar(value)) return true;
  const container = value as Container;
  return Object.keys(container).every((key) => {
    const schemas = Array.isArray(container) ? shape.item(Number(key)) : shape.property(key);
    return certainlyAccepts(shape.root, schemas, exactMember(container, key) ?? null);
  });
}

/** Whether the shapes alone prove that a value is valid. If not, the schema has to be compiled to find out. */
export function certainlyAccepts(root: JsonNode, schemas: readonly JsonNode[], value: Exact): boolean {
  const isSampleOf = (rule: JsonNode): boolean => rule.key === 'format' && FORMAT_SAMPLES.get(rule.value) === value;
  return shapesOf(root, schemas).some(
    (shape) =>
      !rejectingKeyword(shape, value) &&
      opaqueRulesOf(shape, kindOf(value)).every(isSampleOf) &&
      acceptsMembers(shape, value),
  );
}
