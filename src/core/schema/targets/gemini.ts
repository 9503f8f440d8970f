import { snakeCase } from '../../formats/common/fields';
import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { brief } from '../../json/wording';
import { splitWords } from '../../text';
import { typesOf } from '../meaning/shape';
import * as check from './checks';
import { disputed, GEMINI_GUIDE, GEMINI_SDK, library, MEASURED, reported } from './evidence';
import type { Outline } from '../outline';
import type { RuleMatch, TargetRule, Target } from './target';

export const GEMINI_FORMATS = ['enum', 'date-time'];
const KEYS = splitWords(`type format title description nullable enum default example items minItems maxItems properties
  required minProperties maxProperties propertyOrdering minimum maximum minLength maxLength pattern anyOf`);
const KNOWN_KEYS = new Set(KEYS.flatMap((key) => [key, snakeCase(key)]));
const TYPES = splitWords('string number integer boolean array object null');
const IGNORED = splitWords(`const allOf not if pattern minLength maxLength uniqueItems multipleOf exclusiveMinimum
  exclusiveMaximum contains minProperties maxProperties propertyNames patternProperties dependentRequired dependentSchemas`);

const isNotOf =
  (type: string) =>
  ({ parent }: JsonNode) =>
    parent!.has('type') && !typesOf(parent!).includes(type);
const jsonSchemaField = ({ node }: Tool): JsonNode | undefined =>
  node.present('parametersJsonSchema') ?? node.present('parameters_json_schema');

/** Whether a value must have this part. A null branch beside it has been seen to be way out enough. */
function isUnavoidable(part: JsonNode): boolean {
  const holder = part.parent!;
  if (holder.key === 'properties') return holder.parent!.items('required').some(({ value }) => value === part.key);
  if (part.key === 'items') return Number(holder.get('minItems')?.value) > 0;
  return holder.key === 'allOf' || (holder.key === 'anyOf' && holder.items().length === 1);
}

const loopsThrough =
  (enters: (part: JsonNode) => boolean) =>
  (outline: Outline): RuleMatch[] =>
    outline
      .loops(enters)
      .map((ref) => [
        ref,
        `${outline.at(ref.parent!)} closes a loop of required properties with "$ref": ${brief(ref)}`,
      ]);
const LOOP_ADVICE = 'A loop must pass through an optional property, or an array that may be empty.';

const tool: TargetRule<Tool>[] = [
  {
    id: 'name',
    ...GEMINI_SDK,
    advice:
      'Use at most 128 letters, digits, underscores, dots, colons and hyphens, with a letter or underscore first.',
    find: check.toolName(/[\w.:-]/, 128, /[a-zA-Z_]/),
  },
  {
    id: 'one-field',
    ...GEMINI_SDK,
    advice: 'Send only one of them.',
    find: (one) =>
      jsonSchemaField(one) && one.node.present('parameters')
        ? [[one.node, 'it has both parameters and parametersJsonSchema']]
        : [],
  },
  {
    id: 'live',
    ...library('pydantic-ai'),
    only: 'live',
    advice: 'The Live API takes only parameters.',
    find: (one) => (jsonSchemaField(one) ? [[jsonSchemaField(one)!, 'it has parametersJsonSchema']] : []),
  },
];

const request: Target['request'] = [
  { id: 'unique', ...reported(''), advice: 'Function names must be unique.', find: check.repeatedNames },
  { id: 'count', ...GEMINI_SDK, confidence: 'medium', advice: 'Send at most 512.', find: check.toolCount(512) },
];

const dialect: TargetRule<Outline>[] = [
  {
    id: 'keys',
    ...reported('openswarm#24, zed#44875'),
    coversChildren: true,
    advice:
      'This field refuses any key beyond its 22. Remove it, or use parametersJsonSchema (responseJsonSchema for an answer).',
    find: (outline) => check.keywords([...outline.byKeyword.keys()].filter((key) => !KNOWN_KEYS.has(key)))(outline),
  },
  {
    id: 'type-list',
    ...reported('zed#53919'),
    advice:
      'Give one type, with "nullable": true for null, or use parametersJsonSchema (responseJsonSchema for an answer).',
    find: check.keywords(['type'], ({ value }) => Array.isArray(value)),
  },
  {
    id: 'type-name',
    ...GEMINI_SDK,
    advice: 'The types are STRING, NUMBER, INTEGER, BOOLEAN, ARRAY, OBJECT and NULL.',
    find: check.keywords(
      ['type'],
      ({ value, parent }) => !Array.isArray(value) && !TYPES.includes(typesOf(parent!)[0]!),
    ),
  },
  {
    id: 'typed',
    ...reported('cline#7339'),
    advice: 'Give it a type or anyOf.',
    find: check.untyped(splitWords('type anyOf any_of $ref ref oneOf allOf const')),
  },
  {
    id: 'items',
    ...reported('opencode#11889'),
    advice: 'Give it one items schema with a type.',
    find: (outline) => [...check.arraysWithoutItems(outline), ...check.tupleItems(outline)],
  },
  {
    id: 'misplaced',
    ...reported('kilocode#11955'),
    advice: 'Only an array may have items, and only an object properties and required.',
    find: (outline) => [
      ...check.keywords(['items'], isNotOf('array'))(outline),
      ...check.keywords(['properties', 'required'], isNotOf('object'))(outline),
    ],
  },
  {
    id: 'required-declared',
    ...reported(''),
    advice: 'Declare it, or take it out of required.',
    find: check.undeclaredRequired,
  },
  {
    id: 'enum-values',
    ...GEMINI_SDK,
    advice: 'Enum values must be strings.',
    find: check.keywords(['enum'], (options) => options.items().some(({ value }) => typeof value !== 'string')),
  },
  {
    id: 'enum-type',
    ...disputed('Error reports allow only STRING; the SDK shows INTEGER'),
    advice: 'Use enum on a STRING only.',
    find: check.keywords(['enum'], isNotOf('string')),
  },
  {
    id: 'format',
    ...disputed('Error reports allow two; the SDK lists more'),
    advice: 'Some endpoints take only the string formats enum and date-time.',
    find: check.keywords(
      ['format'],
      (format) => !isNotOf('string')(format) && !GEMINI_FORMATS.includes(format.value as string),
    ),
  },
  {
    id: 'properties',
    ...disputed('Error reports refuse it; @ai-sdk/google sends it'),
    advice: 'Declare its properties. For a tool with no arguments, leave parameters out.',
    find: check.schemas(
      (outline) => outline.ofType('object'),
      (schema) => !schema.get('properties')?.children().length && 'is an object with no properties',
    ),
  },
];

export const gemini: Target = {
  label: 'Gemini parameters',
  tool,
  request,
  output: dialect,
  answer: dialect,
  input: [
    ...dialect,
    {
      id: 'property-name',
      ...GEMINI_SDK,
      confidence: 'medium',
      effect: 'discouraged',
      advice: 'Use at most 64 letters, digits and underscores, with no digit first.',
      find: check.propertyNames('root', /\w/, /[a-zA-Z_]/),
    },
  ],
};

const jsonSchema: TargetRule<Outline>[] = [
  {
    id: 'required-declared',
    ...MEASURED,
    advice: 'Declare it, or take it out of required.',
    find: check.undeclaredRequired,
  },
  {
    id: 'old-draft',
    ...MEASURED,
    advice: 'Write it as draft 2020-12 does.',
    find: (outline) => [
      ...check.tupleItems(outline),
      ...check.keywords(['exclusiveMinimum', 'exclusiveMaximum'], ({ value }) => typeof value === 'boolean')(outline),
    ],
  },
  {
    id: 'external-ref',
    ...MEASURED,
    advice: 'Put what it refers to into $defs.',
    find: (outline) => [...check.externalRefs(outline), ...check.danglingRefs(outline)],
  },
  { id: 'loop', ...GEMINI_SDK, advice: LOOP_ADVICE, find: loopsThrough(isUnavoidable) },
  {
    id: 'nullable-loop',
    ...disputed('The SDK says that null is no way out; a live test saw it pass'),
    advice: LOOP_ADVICE,
    find: loopsThrough(
      (part) =>
        isUnavoidable(part) ||
        (part.parent!.key === 'anyOf' &&
          part.parent!.items().every((other) => other.value === part.value || other.string('type') === 'null')),
    ),
  },
  {
    id: 'ref-siblings',
    ...GEMINI_SDK,
    confidence: 'medium',
    effect: 'discouraged',
    advice: 'Wrap the ref as "anyOf": [{"$ref": …}].',
    find: check.refSiblings((name) => name.startsWith('$')),
  },
  {
    id: 'ignored',
    ...GEMINI_GUIDE,
    effect: 'ignored',
    advice: 'Say it in the description too, and write a const as an enum of one value.',
    find: check.keywords(IGNORED),
  },
];

export const geminiJson: Target = {
  label: 'Gemini JSON Schema',
  tool,
  request,
  output: jsonSchema,
  answer: jsonSchema,
  input: [
    {
      id: 'root',
      ...GEMINI_SDK,
      advice: 'The root must describe an object.',
      find: (outline) => (outline.root.has('type') || !outline.schemas.length ? check.objectRoot(outline) : []),
    },
    ...jsonSchema,
  ],
};
