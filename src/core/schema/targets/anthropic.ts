import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import { brief } from '../../json/wording';
import { splitWords } from '../../text';
import { shapesOf } from '../meaning/shape';
import * as check from './checks';
import * as common from './common-rules';
import { ANTHROPIC_DOCS, disputed, library, MEASURED, reported } from '../../formats/evidence';
import { OPENAI_FORMATS } from './openai';
import type { Outline } from '../outline';
import type { RequestDefinitions, RuleMatch, TargetRule, Target } from './target';

export const ANTHROPIC_FORMATS = [...OPENAI_FORMATS, 'uri'];
const ANTHROPIC_PROPERTY = /[\w.-]/;
/** Backreferences, lookaround and word boundaries. */
export const UNSUPPORTED_REGEX_SYNTAX = /^(?:\(|\\[1-9bBk])/;
/** The documentation forbids "large" ranges but gives no number. We assume four digits. */
export const LARGE_RANGE = /^\{(?:\d*,)?\d{4}/;
const TOOL_FIELDS = splitWords(
  'type name description input_schema strict input_examples defer_loading eager_input_streaming allowed_callers cache_control',
);
const PROPERTY_ADVICE = 'Use at most 64 letters, digits, underscores, dots and hyphens.';

const optionalIn = (outline: Outline): JsonNode[] => outline.schemas.flatMap(check.optionalOf);
const unionsIn = ({ properties }: Outline): JsonNode[] =>
  properties.filter((property) => property.has('anyOf') || property.items('type').length > 1);

const tool: TargetRule<Tool>[] = [
  {
    id: 'name',
    ...ANTHROPIC_DOCS,
    advice: 'Use at most 128 letters, digits, underscores and hyphens.',
    find: check.toolName(/[\w-]/, 128),
  },
  {
    id: 'schema',
    ...ANTHROPIC_DOCS,
    advice: 'It needs input_schema, at least {"type": "object"}.',
    find: check.hasSchema,
  },
  {
    id: 'fields',
    ...MEASURED,
    advice: 'Remove what Anthropic does not define.',
    find: ({ format, node, input }) =>
      (format === 'anthropic' && input ? node.children() : [])
        .filter(({ key, value }) => value !== null && !TOOL_FIELDS.includes(key as string))
        .map((field): RuleMatch => [field, `the definition has the field ${field.key}`]),
  },
];

const unique: TargetRule<RequestDefinitions> = {
  id: 'unique',
  ...reported(''),
  advice: 'Tool names must be unique.',
  find: check.repeatedNames,
};

const valid: TargetRule<Outline> = {
  id: 'invalid',
  ...reported('claude-code#63673'),
  advice: 'The schema must be valid in draft 2020-12, whatever $schema says.',
  find: check.invalidIn(2020),
};

export const PLAIN_RULES: TargetRule<Outline>[] = [
  { ...common.rootUnion(['oneOf', 'anyOf', 'allOf']), ...reported('claude-code#5319') },
  { ...common.objectRoot, ...ANTHROPIC_DOCS },
  valid,
  {
    id: 'property-name',
    ...reported(''),
    advice: PROPERTY_ADVICE,
    find: check.propertyNames('root', ANTHROPIC_PROPERTY),
  },
  {
    id: 'nested-name',
    ...disputed('Seen at the root; not verified below it'),
    advice: PROPERTY_ADVICE,
    find: check.propertyNames('nested', ANTHROPIC_PROPERTY),
  },
];

export const STRICT_RULES: TargetRule<Outline>[] = [
  {
    id: 'composition',
    ...ANTHROPIC_DOCS,
    coversChildren: true,
    advice: 'Strict mode takes anyOf and allOf, but not oneOf or not.',
    find: check.keywords(['oneOf', 'not']),
  },
  { ...common.closedObjects, ...ANTHROPIC_DOCS },
  { ...common.formats(ANTHROPIC_FORMATS), ...ANTHROPIC_DOCS },
  {
    id: 'bounds',
    ...ANTHROPIC_DOCS,
    advice: `Strict mode takes no numeric bounds. ${common.MOVE_TO_DESCRIPTION}`,
    find: check.keywords(splitWords('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf')),
  },
  {
    id: 'array-bounds',
    ...ANTHROPIC_DOCS,
    coversChildren: true,
    advice: `Of array constraints, strict mode takes only a minItems of 0 or 1. ${common.MOVE_TO_DESCRIPTION}`,
    find: check.keywords(
      splitWords('minItems maxItems uniqueItems contains minContains maxContains'),
      ({ key, value }) => key !== 'minItems' || Number(value) > 1,
    ),
  },
  {
    id: 'lengths',
    ...disputed('The documentation forbids them; live tests saw them accepted'),
    advice: common.MOVE_TO_DESCRIPTION,
    find: check.keywords(['minLength', 'maxLength']),
  },
  {
    id: 'enum-values',
    ...ANTHROPIC_DOCS,
    advice: 'List only strings, numbers, booleans and null.',
    find: check.all(
      check.nonScalarEnums,
      check.keywords(['const'], ({ value }) => isContainer(value)),
    ),
  },
  {
    id: 'union-siblings',
    ...ANTHROPIC_DOCS,
    advice: 'Move type and properties into the branches.',
    find: check.schemas(
      ({ schemas }) => schemas.slice(1),
      (schema) =>
        schema.has('anyOf') &&
        (schema.has('type') || schema.has('properties')) &&
        'has anyOf beside type or properties',
    ),
  },
  {
    id: 'all-of',
    ...ANTHROPIC_DOCS,
    advice: 'Its members must not conflict, and if there are several, none may have $ref, anyOf or allOf. Merge them.',
    find: check.keywords(['allOf'], (allOf, { root }) => {
      const members = allOf.items();
      const isNested = members.some((member) => member.has('$ref') || member.has('anyOf') || member.has('allOf'));
      return members.length > 1 && (isNested || shapesOf(root, members).length === 0);
    }),
  },
  {
    id: 'recursion',
    ...ANTHROPIC_DOCS,
    advice: 'Strict mode takes no recursion. Write out as many levels as you need.',
    find: (outline) =>
      outline.loops().map((ref) => [ref, `${outline.at(ref.parent)} is recursive through "$ref": ${brief(ref)}`]),
  },
  { ...common.externalRef, ...ANTHROPIC_DOCS },
  {
    id: 'ref-target',
    ...MEASURED,
    advice: 'A $ref must point to a definition in the top-level $defs.',
    find: check.innerRefs,
  },
  {
    id: 'typed',
    ...MEASURED,
    advice: 'Give it a type.',
    find: check.untyped(splitWords('type anyOf allOf oneOf $ref enum const')),
  },
  {
    id: 'pattern',
    ...ANTHROPIC_DOCS,
    advice: 'Write it without backreferences, lookaround, \\b or \\B.',
    find: check.patterns(UNSUPPORTED_REGEX_SYNTAX),
  },
  {
    id: 'pattern-range',
    ...disputed('The documentation forbids large ranges, but gives no number'),
    advice: 'Use a smaller {n,m} range.',
    find: check.patterns(LARGE_RANGE),
  },
  { ...common.unicodeClass, ...MEASURED },
  {
    id: 'complexity',
    ...library('@ai-sdk/anthropic'),
    effect: 'discouraged',
    advice: 'Compiling has failed from 11 optional properties, and from 60 in all.',
    find: (outline) => [
      ...check.maxCount(10, optionalIn(outline), 'optional properties'),
      ...check.maxCount(59, outline.properties, 'properties'),
    ],
  },
];

export const STRICT_TOTALS: TargetRule<RequestDefinitions>[] = [
  {
    id: 'strict-count',
    ...ANTHROPIC_DOCS,
    advice: 'A request may have 20.',
    find: ({ tools }) =>
      check.maxCount(
        20,
        tools.flatMap(({ strict, node }) => (strict ? node : [])),
        'strict tools',
      ),
  },
  {
    id: 'optional-count',
    ...ANTHROPIC_DOCS,
    advice: 'A request may have 24 over all its strict schemas.',
    find: ({ strict }) => check.maxCount(24, strict.flatMap(optionalIn), 'optional properties'),
  },
  {
    id: 'union-count',
    ...ANTHROPIC_DOCS,
    advice: 'A request may have 16 over all its strict schemas.',
    find: ({ strict }) => check.maxCount(16, strict.flatMap(unionsIn), 'properties with anyOf or a list of types'),
  },
];

const answer: TargetRule<Outline>[] = [
  {
    id: 'format-name',
    ...MEASURED,
    // A gateway drops the name that OpenAI's formats require.
    only: 'own-format',
    advice: 'An output format has only type and schema.',
    find: ({ root }) => (root.parent?.present('name') ? [[root.parent.nearest('/name'), 'the format has a name']] : []),
  },
  valid,
  ...STRICT_RULES,
];

export const anthropic: Target = {
  label: 'Anthropic',
  assumes: ['own-format'],
  tool,
  input: PLAIN_RULES,
  answer,
  request: [unique, ...STRICT_TOTALS],
};

export const anthropicStrict: Target = {
  ...anthropic,
  label: 'Anthropic strict',
  input: [...PLAIN_RULES, ...STRICT_RULES],
};
