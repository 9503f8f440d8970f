import type { Tool } from '../../formats/events';
import { stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { list, formatNumber, quote, splitWords } from '../../text';
import { typesOf } from '../meaning/shape';
import * as check from './checks';
import * as common from './common-rules';
import { disputed, library, MEASURED, OPENAI_GUIDE, OPENAI_SDK, OPENAI_SPEC, reported } from '../../formats/evidence';
import type { Outline } from '../outline';
import type { RuleMatch, TargetRule, Target } from './target';

export const OPENAI_FORMATS = splitWords('date-time time date duration email hostname ipv4 ipv6 uuid');
const NAME = /[\w-]/;
const NAME_ADVICE = 'Use at most 64 letters, digits, underscores and hyphens.';

const lengthOf = ({ exact }: JsonNode): number => (typeof exact === 'string' ? exact : stringify(exact)).length;
const sum = (lengths: number[]): number => lengths.reduce((total, length) => total + length, 0);
const optionsOf = (outline: Outline): JsonNode[] => outline.keywords('enum').flatMap((options) => options.items());

function isNumeric(schema: JsonNode): boolean {
  const types = typesOf(schema);
  return !types.includes('string') && (types.includes('integer') || types.includes('number'));
}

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

/** Chat Completions and Responses wrap a definition differently, and each rejects the other's form. */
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
    const problem = name !== undefined && check.describeNameProblem(name, NAME, 64);
    return problem && root.parent ? [[root.parent.nearest('/name'), `the name ${quote(name, 100)} ${problem}`]] : [];
  },
};

const basicRules: TargetRule<Outline>[] = [
  { ...common.rootUnion(['oneOf', 'anyOf', 'allOf', 'enum', 'not']), ...reported('langchainjs#9804') },
  { ...common.objectRoot, ...OPENAI_SDK },
  { id: 'invalid', ...disputed('Not documented'), advice: 'Write valid JSON Schema.', find: check.invalidIn() },
  {
    id: 'enum-values',
    ...MEASURED,
    advice: 'List only strings, numbers, booleans and null.',
    find: check.nonScalarEnums,
  },
  { ...common.unicodeClass, ...MEASURED },
];

export const openAi: Target = {
  label: 'OpenAI',
  assumes: ['chat'],
  tool,
  request,
  answer: [formatName],
  input: [
    ...basicRules,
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
  ...basicRules,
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
    advice: common.MOVE_TO_DESCRIPTION,
    find: check.all(
      check.keywords(
        splitWords(`uniqueItems contains minContains maxContains minProperties maxProperties propertyNames
        unevaluatedItems unevaluatedProperties additionalItems dependencies contentEncoding contentMediaType contentSchema
        $anchor $dynamicRef`),
      ),
      check.tupleItems,
      check.keywords(['$id'], ({ parent }, { root }) => parent !== root),
    ),
  },
  {
    id: 'disputed-keywords',
    ...disputed('The SDK rejects them; the guide and pydantic-ai each allow one'),
    coversChildren: true,
    advice: common.MOVE_TO_DESCRIPTION,
    find: check.keywords(['patternProperties', 'prefixItems']),
  },
  { ...common.closedObjects, ...OPENAI_GUIDE },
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
  { ...common.requiredDeclared, ...OPENAI_GUIDE },
  {
    id: 'typed',
    ...reported(''),
    advice: 'Give it a type, anyOf or $ref.',
    find: check.untyped(['type', 'anyOf', '$ref', 'oneOf', 'allOf']),
  },
  { id: 'items', ...reported(''), advice: 'Give it an items schema with a type.', find: check.arraysWithoutItems },
  {
    ...common.formats(OPENAI_FORMATS),
    ...OPENAI_GUIDE,
    // Recorded requests with numeric formats, such as int64, were accepted.
    find: check.keywords(
      ['format'],
      ({ value, parent }) => !OPENAI_FORMATS.includes(value as string) && !isNumeric(parent),
    ),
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
    advice: 'A $ref must point to # or at a definition in the top-level $defs.',
    find: check.all(check.externalRefs, check.innerRefs, check.danglingRefs),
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
