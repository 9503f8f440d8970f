/** Code that defines a schema, and how to print that schema. Group 1 of a pattern is the definition's name. */
const DEFINITIONS: [language: string, pattern: RegExp, advice: (name: string) => string][] = [
  [
    'a Zod schema',
    /(?:\b(\w{1,80}) = )?\bz\s{0,80}\.(?:object|strictObject|string|number|boolean|array|enum)\(/,
    (name) =>
      `console.log(JSON.stringify(z.toJSONSchema(${name}, { io: 'input' }))) (for Zod 3, use zod-to-json-schema)`,
  ],
  [
    'a Pydantic model',
    /\bclass (\w{1,80})\((?:\w{1,80}\.)?BaseModel\):(?![^]{0,5000}?BaseModel\):)/,
    (name) => `print(json.dumps(${name}.model_json_schema()))`,
  ],
  [
    'a Python tool function',
    /@(?:\w{1,80}\.)?(?:function_)?tool\b.{0,200}\s{1,80}(?:async )?def (\w{1,80})\(/,
    (name) => `print(json.dumps(pydantic.TypeAdapter(${name}).json_schema())) on the function without its decorator`,
  ],
  [
    'a TypeScript type',
    /^ {0,8}(?:export )?(?:interface|type) ([A-Z]\w{0,80}) (?:= |extends \w{1,80} )?\{/m,
    (name) => `npx ts-json-schema-generator --path FILE.ts --type ${name}`,
  ],
];
const MAX_SEARCHED_LENGTH = 50_000;

/** For source code that was pasted in place of its JSON Schema: the line that prints that schema. */
export function describeCodeDefinition(text: string): string | undefined {
  const start = text.slice(0, MAX_SEARCHED_LENGTH);
  for (const [language, pattern, advice] of DEFINITIONS) {
    const match = pattern.exec(start);
    if (match) return `This is ${language}. Paste its JSON Schema, which this prints: ${advice(match[1] ?? 'schema')}`;
  }
  return undefined;
}
