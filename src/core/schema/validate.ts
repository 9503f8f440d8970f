import { Ajv, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { entry } from '../collections';
import type { Schema } from '../formats/events';
import type { JsonNode } from '../json/node';
import type { JsonObject } from '../json/value';
import type { Validation } from './violation';

const compiled = new WeakMap<Schema, ValidateFunction>();

function compile({ node }: Schema): ValidateFunction {
  const Engine = node.string('$schema')?.includes('draft-0') ? Ajv : Ajv2020;
  const ajv = new Engine({ strict: false, allErrors: true, validateSchema: false, validateFormats: false });
  return ajv.compile(node.value as JsonObject);
}

/** A value against a schema. It is a promise only when an engine must be loaded first. */
export function validate(schema: Schema, value: JsonNode): Validation | Promise<Validation> {
  let check: ValidateFunction;
  try {
    check = entry(compiled, schema, () => compile(schema));
  } catch (error) {
    return { state: 'unchecked', reason: (error as Error).message, rule: schema.node };
  }
  if (check(value.value)) return { state: 'passed', violations: [] };
  const violations = check.errors!.map(({ keyword, instancePath, schemaPath, params }) => ({
    keyword,
    value: value.nearest(instancePath),
    rule: schema.node.nearest(schemaPath.slice(1)),
    property: (params.missingProperty ?? params.additionalProperty) as string | undefined,
  }));
  return { state: 'failed', violations };
}
