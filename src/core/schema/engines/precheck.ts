import { isObject, member, typeOf, type Json, type JsonObject } from '../../json/value';

/** Checking this many values takes about as long as compiling a schema. After that, compiled code is faster. */
const MAX_VALUES = 20_000;

const hasType = (value: Json, type: Json): boolean =>
  type === 'integer' ? Number.isInteger(value) : type === typeOf(value);

/**
 * Proves that a value is valid without compiling the schema, which takes far longer than validating a few calls.
 * It knows only the most common keywords. When it returns false, Ajv decides.
 */
export class Precheck {
  private valuesLeft = MAX_VALUES;

  /** `schema` is the copy for Ajv, so it has no annotations and no keywords of other drafts. */
  constructor(readonly schema: Json) {}

  passes(value: Json, schema = this.schema): boolean {
    if (--this.valuesLeft < 0 || !isObject(schema)) return schema === true;
    for (const keyword in schema) if (!this.passesKeyword(value, schema, keyword)) return false;
    return true;
  }

  private passesKeyword(value: Json, schema: JsonObject, keyword: string): boolean {
    const expected = schema[keyword] as Json;
    const limit = expected as number;
    switch (keyword) {
      case 'type':
        return Array.isArray(expected) ? expected.some((type) => hasType(value, type)) : hasType(value, expected);
      case 'const':
        return value === expected;
      case 'enum':
        return (expected as Json[]).includes(value);
      case 'minimum':
        return typeof value !== 'number' || value >= limit;
      case 'maximum':
        return typeof value !== 'number' || value <= limit;
      // The keywords count code points, and a code point is one or two units of a string.
      case 'minLength':
        return typeof value !== 'string' || Math.ceil(value.length / 2) >= limit;
      case 'maxLength':
        return typeof value !== 'string' || value.length <= limit;
      case 'minItems':
        return !Array.isArray(value) || value.length >= limit;
      case 'maxItems':
        return !Array.isArray(value) || value.length <= limit;
      case 'items':
        return !Array.isArray(value) || value.every((item) => this.passes(item, expected));
      case 'required':
        return !isObject(value) || (expected as string[]).every((name) => Object.hasOwn(value, name));
      case 'properties':
        return this.membersPass(value, (name) => member(expected, name));
      case 'additionalProperties':
        return this.membersPass(value, (name) => (member(schema.properties, name) === undefined ? expected : true));
      default:
        return false;
    }
  }

  private membersPass(value: Json, schemaOf: (name: string) => Json | undefined): boolean {
    if (!isObject(value)) return true;
    for (const name in value) if (!this.passes(value[name] as Json, schemaOf(name) ?? true)) return false;
    return true;
  }
}
