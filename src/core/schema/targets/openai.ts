import type { Tool } from '../../formats/events';
import { stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { list, formatNumber, quote, splitWords } from '../../text';
import { typesOf } from '../meaning/shape';
import * as check from './checks';
import { disputed, library, MEASURED, OPENAI_GUIDE, OPENAI_SDK, OPENAI_SPEC, reported } from './evidence';
import type { Outline } from '../outline';
import type { RuleMatch, TargetRule, Target } from './target';

export const OPENAI_FORMATS = splitWords('date-time time date duration email hostname ipv4 ipv6 uuid');
const NAME = /[\w-]/;
const NAME_ADVICE = 'Use at most 64 letters, digits, underscores and hyphens.';

const lengthOf = ({ exact }: JsonNode): number => (typeof exact === 'string' ? exact : stringify(exact)).length;
const sum = (lengths: number[]): number => lengths.reduce((total, length) => total + length, 0);
const optionsOf = (outline: Outline): JsonNode[] => outline.keywords('enum').flatMap((options) => options.items());

function levelOf(part: JsonNode | undefined, root: JsonNode): number {
  let level = 1;
  for (; part && part !== root; part = part.parent) if (typesOf(part).includes('object')) level++;
  return level;
}

function characters(outline: Outline): RuleMatch[] {
  const named = [...outline.properties, ...outline.keywords('$defs', 'definitions').flatMap((map) => map.children())];
  const total =
    sum(named.map(({ key }) => `${key}`.length)) +
    sum([...optionsOf(outline), ...outline.keywords('const')].map(lengthOf));
  return total > 120_000 ? [[outline.root, `its names and enum values come to ${formatNumber(total)} characters`]] : [];
}

/** Chat and Responses wrap a definition differently, and each refuses the other's way. */
function wrapping({ format, node }: Tool): RuleMatch[] {
  const body = node.parent?.key === 'tools' ? node.parent.parent : undefined;
  if (format === 'openai-responses' && body?.has('input') && node.has('function') && !node.has('name'))
    return [[node, 'its name is inside "function", as Chat Completions has it']];
  const isFlat = format === 'openai-chat' && body?.has('messages') && !node.has('function');
  return isFlat ? [[node, 'it has no "function" object around its name']] : [];
}

const tool: TargetRule<Tool>[] = [
  {
    id: 'wrapping',
    ...OPENAI_SDK,
    advice:
      'Chat Completions takes {"type": "function", "function": {…}}, and Responses the same fields beside "type".',
    find: wrapping,
  },
  { id: 'name', ...OPENAI_SDK, only: 'chat', advice: NAME_ADVICE, find: check.toolName(NAME, 64) },
  { id: 'name', ...OPENAI_SDK, only: 'responses', advice: NAME_ADVICE, find: check.toolName(NAME, Infinity) },
  {
    id: 'name-length',
    ...OPENAI_SPEC,
    only: 'responses',
    advice: 'Keep it to 64 characters, or 128 inside a namespace.',
    find: (one) => check.toolName(/[^]/, one.scope === undefined ? 64 : 128)(one),
  },
];

const request: Target['request'] = [
  {
    id: 'count',
    ...reported('zed#42393', 'medium', '2025-11'),
    only: 'chat',
    advice: 'Send at most 128.',
    find: check.toolCount(128),
  },
];

const formatName: TargetRule<Outline> = {
  id: 'name',
  ...OPENAI_SDK,
  advice: NAME_ADVICE,
  find({ root }) {
    const name = root.parent?.string('name');
    const fault = name !== undefined && check.describeNameProblem(name, NAME, 64);
    return fault ? [[root.parent!.get('name')!, `the name ${quote(name, 100)} ${fault}`]] : [];
  },
};

const always: TargetRule<Outline>[] = [
  {
    id: 'root-union',
    ...reported('langchainjs#9804'),
    coversChildren: true,
    advice: 'Make the root a plain object, and move the choice into a property.',
    find: check.atRoot(['oneOf', 'anyOf', 'allOf', 'enum', 'not']),
  },
  {
    id: 'root',
    ...OPENAI_SDK,
    advice: 'The root must have "type": "object".',
    find: check.plainObjectRoot,
  },
  { id: 'invalid', ...disputed('Not documented'), advice: 'Write valid JSON Schema.', find: check.invalidIn() },
  {
    id: 'enum-values',
    ...MEASURED,
    advice: 'List only strings, numbers, booleans and null.',
    find: check.nonScalarEnums,
  },
  {
    id: 'unicode-class',
    ...MEASURED,
    advice: 'Write the pattern without \\p{…}.',
    find: check.patterns(check.UNICODE_CLASS),
  },
];

export const openAi: Target = {
  label: 'OpenAI',
  assumes: ['chat'],
  tool,
  request,
  answer: [formatName],
  input: [
    ...always,
    {
      id: 'items',
      ...reported('', 'medium'),
      advice: 'Give it an items schema; {} will do.',
      find: check.arraysWithoutItems,
    },
    {
      id: 'properties',
      ...reported('', 'medium'),
      advice: 'Add "properties": {}, or leave parameters out.',
      find: check.schemas(
        ({ root }) => [root],
        (root) => root.string('type') === 'object' && !root.has('properties') && 'has no properties',
      ),
    },
  ],
};

const strict: TargetRule<Outline>[] = [
  ...always,
  {
    id: 'composition',
    ...OPENAI_GUIDE,
    coversChildren: true,
    advice: 'Of these keywords strict mode takes only anyOf.',
    find: check.keywords(splitWords('oneOf allOf not if then else dependentRequired dependentSchemas')),
  },
  {
    id: 'keywords',
    ...OPENAI_SDK,
    confidence: 'medium',
    coversChildren: true,
    advice: 'Remove it, and say it in the description.',
    find: (outline) => [
      ...check.keywords(
        splitWords(`uniqueItems contains minContains maxContains minProperties maxProperties propertyNames
        unevaluatedItems unevaluatedProperties additionalItems dependencies contentEncoding contentMediaType contentSchema
        $anchor $dynamicRef`),
      )(outline),
      ...check.tupleItems(outline),
      ...check.keywords(['$id'], ({ parent }) => parent !== outline.root)(outline),
    ],
  },
  {
    id: 'disputed-keywords',
    ...disputed('The SDK refuses them; the guide and pydantic-ai each allow one'),
    coversChildren: true,
    advice: 'Remove it, and say it in the description.',
    find: check.keywords(['patternProperties', 'prefixItems']),
  },
  {
    id: 'closed',
    ...OPENAI_GUIDE,
    advice: 'Every object must have "additionalProperties": false.',
    find: check.openObjects,
  },
  {
    id: 'properties',
    ...MEASURED,
    advice: 'Declare its properties: strict mode has no free-form objects.',
    find: check.schemas(
      check.objectsOf,
      (schema) =>
        schema.get('additionalProperties')?.value === false && !schema.has('properties') && 'has no properties',
    ),
  },
  {
    id: 'all-required',
    ...OPENAI_GUIDE,
    advice: 'List every property in required, and let an optional one be null.',
    find: check.schemas(check.objectsOf, (schema) => {
      const names = check.optionalOf(schema).map(({ key }) => quote(`${key}`));
      return names.length > 0 && `leaves ${list(names, 'and', 20)} out of required`;
    }),
  },
  {
    id: 'required-declared',
    ...OPENAI_GUIDE,
    advice: 'Declare it, or take it out of required.',
    find: check.undeclaredRequired,
  },
  {
    id: 'typed',
    ...reported(''),
    advice: 'Give it a type, anyOf or $ref.',
    find: check.untyped(['type', 'anyOf', '$ref', 'oneOf', 'allOf']),
  },
  { id: 'items', ...reported(''), advice: 'Give it an items schema with a type.', find: check.arraysWithoutItems },
  {
    id: 'format',
    ...OPENAI_GUIDE,
    advice: `The formats allowed are ${list(OPENAI_FORMATS, 'and', 9)}.`,
    find: check.formatsOtherThan(OPENAI_FORMATS),
  },
  {
    id: 'default',
    ...disputed('Older error reports refuse it; the SDK keeps it'),
    advice: 'Remove it, and say it in the description.',
    find: check.keywords(['default']),
  },
  {
    id: 'lookaround',
    ...library('@ai-sdk/openai and pydantic-ai'),
    advice: 'Write the pattern without lookaround.',
    find: check.patterns(check.LOOKAROUND),
  },
  {
    id: 'ref-target',
    ...reported(''),
    advice: 'A $ref must aim at # or at a definition in the top-level $defs.',
    find: (outline) => [check.externalRefs, check.innerRefs, check.danglingRefs].flatMap((find) => find(outline)),
  },
  {
    id: 'ref-siblings',
    ...reported(''),
    advice: 'Wrap the ref as "anyOf": [{"$ref": …}].',
    find: (outline) =>
      check
        .refSiblings(() => false)(outline)
        .filter(([schema]) => schema !== outline.root),
  },
  {
    id: 'property-count',
    ...OPENAI_GUIDE,
    advice: 'A schema may have 5,000.',
    find: ({ properties }) => check.maxCount(5000, properties, 'properties'),
  },
  {
    id: 'enum-count',
    ...OPENAI_GUIDE,
    advice: 'A schema may have 1,000 in all.',
    find: (outline) => check.maxCount(1000, optionsOf(outline), 'enum values'),
  },
  { id: 'characters', ...OPENAI_GUIDE, advice: 'A schema may have 120,000.', find: characters },
  {
    id: 'enum-characters',
    ...OPENAI_GUIDE,
    advice: 'An enum of over 250 values may have 15,000 characters.',
    find: check.keywords(
      ['enum'],
      (options) => options.items().length > 250 && sum(options.items().map(lengthOf)) > 15_000,
    ),
  },
  {
    id: 'depth',
    ...OPENAI_GUIDE,
    confidence: 'medium',
    advice: 'Objects may nest 10 levels deep.',
    find: (outline) =>
      check.schemas(
        () => outline.ofType('object'),
        (schema) => levelOf(schema, outline.root) === 11 && 'is 11 levels deep',
      )(outline),
  },
  {
    id: 'fine-tuned',
    ...OPENAI_GUIDE,
    only: 'fine-tuned',
    advice: 'A fine-tuned model takes no pattern, format or bound.',
    find: check.keywords(
      splitWords(
        'pattern format minLength maxLength minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems',
      ),
    ),
  },
];

export const openAiStrict: Target = {
  label: 'OpenAI strict',
  assumes: ['chat'],
  tool,
  request,
  input: strict,
  answer: [formatName, ...strict],
};
