import { snakeCase } from '../../formats/common/fields';
import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { brief } from '../../json/wording';
import { splitWords } from '../../text';
import { GEMINI_TYPES, geminiTypeOf } from '../gemini';
import { typesOf } from '../meaning/shape';
import * as check from './checks';
import * as common from './common-rules';
import { disputed, GEMINI_GUIDE, GEMINI_SDK, library, MEASURED, reported } from '../../formats/evidence';
import type { Outline } from '../outline';
import type { MemberNode } from '../walk';
import type { RuleMatch, TargetRule, Target } from './target';

export const GEMINI_FORMATS = ['enum', 'date-time'];
const KEYS = splitWords(`type format title description nullable enum default example items minItems maxItems properties
  required minProperties maxProperties propertyOrdering minimum maximum minLength maxLength pattern anyOf`);
const KNOWN_KEYS = [...KEYS, ...KEYS.map(snakeCase)];
const IGNORED = splitWords(`const allOf not if pattern minLength maxLength uniqueItems multipleOf exclusiveMinimum
  exclusiveMaximum contains minProperties maxProperties propertyNames patternProperties dependentRequired dependentSchemas`);

const isNotOf =
  (type: string) =>
  ({ parent }: MemberNode) =>
    parent.has('type') && ![...typesOf(parent), geminiTypeOf(parent.get('type')?.value)].includes(type);
const jsonSchemaField = ({ node }: Tool): JsonNode | undefined =>
  node.present('parametersJsonSchema') ?? node.present('parameters_json_schema');

/** Whether every value must have this part. A union with a null branch has been seen to count as optional. */
function isUnavoidable(part: JsonNode): boolean {
  const parent = part.parent;
  if (!parent) return false;
  if (parent.parent && parent.key === 'properties')
    return parent.parent.items('required').some(({ value }) => value === part.key);
  if (part.key === 'items') return Number(parent.get('minItems')?.value) > 0;
  return parent.key === 'allOf' || (parent.key === 'anyOf' && parent.items().length === 1);
}

const loopsThrough =
  (enters: (part: JsonNode) => boolean) =>
  (outline: Outline): RuleMatch[] =>
    outline
      .loops(enters)
      .map((ref) => [ref, `${outline.at(ref.parent)} closes a loop of required properties with "$ref": ${brief(ref)}`]);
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
    find: (one) => {
      const field = jsonSchemaField(one);
      return field ? [[field, 'it has parametersJsonSchema']] : [];
    },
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
      'This field accepts only 22 schema keys, and rejects any other. Remove it, or use parametersJsonSchema (responseJsonSchema for an answer).',
    find: check.keywordsOtherThan(KNOWN_KEYS),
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
      ({ value }) => !Array.isArray(value) && !GEMINI_TYPES.includes(geminiTypeOf(value) ?? ''),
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
    find: check.all(check.arraysWithoutItems, check.tupleItems),
  },
  {
    id: 'misplaced',
    ...reported('kilocode#11955'),
    advice: 'Only an array may have items, and only an object properties and required.',
    find: check.all(
      check.keywords(['items'], isNotOf('array')),
      check.keywords(['properties', 'required'], isNotOf('object')),
    ),
  },
  { ...common.requiredDeclared, ...reported('') },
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
    ...disputed('Error reports reject it; @ai-sdk/google sends it'),
    advice: 'Declare its properties. For a tool with no arguments, leave parameters out.',
    find: check.schemas(
      // Recorded requests with an empty root were accepted.
      (outline) => outline.ofType('object').filter((schema) => schema !== outline.root),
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
  { ...common.requiredDeclared, ...MEASURED },
  {
    id: 'old-draft',
    ...MEASURED,
    advice: 'Write it as draft 2020-12 does.',
    find: check.all(
      check.tupleItems,
      check.keywords(['exclusiveMinimum', 'exclusiveMaximum'], ({ value }) => typeof value === 'boolean'),
    ),
  },
  { ...common.externalRef, ...MEASURED },
  { id: 'loop', ...GEMINI_SDK, advice: LOOP_ADVICE, find: loopsThrough(isUnavoidable) },
  {
    id: 'nullable-loop',
    ...disputed('The SDK says that null does not end a loop; a live test saw it pass'),
    advice: LOOP_ADVICE,
    find: loopsThrough(
      (part) =>
        isUnavoidable(part) ||
        (part.parent?.key === 'anyOf' &&
          part.parent.items().every((other) => other.value === part.value || other.string('type') === 'null')),
    ),
  },
  {
    id: 'ref-siblings',
    ...GEMINI_SDK,
    confidence: 'medium',
    effect: 'discouraged',
    advice: 'Wrap the ref as "anyOf": [{"$ref": …}].',
    // Recorded requests with a title beside the ref were accepted.
    find: check.refSiblings((name) => name.startsWith('$') || name === 'title'),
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
