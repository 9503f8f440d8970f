import { lookUp } from '../../error-messages/patterns';
import { shorten } from '../../text';

/** Where JSON Schema wants each type. A provider gives the wrong value and the type, but not the keyword. */
const KEYWORDS_BY_TYPE: Record<string, string> = {
  "'object', 'boolean'":
    'where a schema must be. Each member of properties, and items, must be an object such as {"type": "string"}. A keyword such as type belongs beside properties, not inside it',
  "'array'": 'where a list must be: in required, enum, anyOf, oneOf or allOf. Write a list, or leave the keyword out',
  "'object'": 'where an object must be: in properties or $defs. Write {} if it is empty',
  "'string'": 'where a string must be: in description, title, pattern, format or an item of required',
  "'number'": 'where a number must be: in a limit such as minimum. exclusiveMinimum is a number too, not true or false',
  "'integer'": 'where an integer must be: in a limit such as maxLength or minItems',
};
const WRONG_TYPE = /['"’]: (?:In context=\([^)]{0,500}\), )?(.{1,300}?) is not of type ('\w+'(?:, '\w+')?)/;
const MISSING_TARGET = /\$ref in schema: '([^']{1,200})' does not exist/;
const PYTHON_CONSTANTS: Record<string, string> = { None: 'null', True: 'true', False: 'false' };

/** Providers differ in their words, but name the same few parts of a schema. The first match wins. */
const ADVICE_BY_PART: [RegExp, string][] = [
  [
    /exclusiveM\w+['"]: (?:true|false)/i,
    'exclusiveMinimum and exclusiveMaximum must be numbers. true and false are from draft 4.',
  ],
  [/schema: true\b/, 'The schema has true where this server needs an object: give that property a type.'],
  [/properties\b.{0,20}\b(?:null|None)\b/, 'properties is null: write {} if there are no parameters.'],
  [/"integer", "null".{0,100}\/type\b/, "A type in the schema is not one of JSON Schema's seven type names."],
  [/\$ref\b(?!['"]:)/, 'Write the definition in place of the $ref.'],
];

/** What a provider's words show about a schema that is not valid JSON Schema. */
export function describeSchemaError(line: string): string | undefined {
  const target = MISSING_TARGET.exec(line)?.[1];
  if (target)
    return `A $ref points to ${target}, which the sent schema does not have. Some clients drop $defs: write the definition in place of the $ref.`;
  const [, value = '', types = ''] = WRONG_TYPE.exec(line) ?? [];
  const place = KEYWORDS_BY_TYPE[types];
  if (!place) return lookUp(ADVICE_BY_PART, line);
  return `The schema has ${PYTHON_CONSTANTS[value] ?? shorten(value, 100)} ${place}.`;
}
