import type { JsonNode } from '../../json/node';
import { brief } from '../../json/wording';
import { typesOf } from '../meaning/shape';
import { lookUpRef } from '../refs';
import * as check from './checks';
import { MCP_SPEC } from '../../formats/evidence';
import type { Outline } from '../outline';
import type { MemberNode } from '../walk';
import type { RuleMatch, TargetRule, Target } from './target';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_TYPES = ['string', 'integer', 'boolean'];

function isPlainProperty(schema: JsonNode, root: JsonNode): boolean {
  const owner = schema.parent?.key === 'properties' ? schema.parent.parent : undefined;
  return owner !== undefined && schema !== root && (owner === root || isPlainProperty(owner, root));
}

function headers(outline: Outline): RuleMatch[] {
  const seen = new Set<string>();
  const problemOf = ({ value, parent }: MemberNode): string | undefined => {
    if (typeof value !== 'string' || !HEADER_NAME.test(value)) return 'which is not a valid header name';
    if (seen.has(value.toLowerCase())) return 'which another property has too';
    seen.add(value.toLowerCase());
    if (!isPlainProperty(parent, outline.root)) return 'but is not reached through properties alone';
    const hasHeaderType = typesOf(parent).every((type) => type === 'null' || HEADER_TYPES.includes(type));
    return hasHeaderType ? undefined : 'but is not a string, an integer or a boolean';
  };
  return outline.keywords('x-mcp-header').flatMap((header): RuleMatch[] => {
    const problem = problemOf(header);
    return problem ? [[header, `${outline.at(header.parent)} has "x-mcp-header": ${brief(header)}, ${problem}`]] : [];
  });
}

const schemaRules: TargetRule<Outline>[] = [
  { id: 'invalid', ...MCP_SPEC, advice: 'A schema must be valid in its dialect.', find: check.invalidIn() },
  {
    id: 'external-ref',
    ...MCP_SPEC,
    effect: 'discouraged',
    only: 'mcp-2026',
    advice: 'Clients fetch nothing, and should reject it. Put what it refers to into $defs.',
    find: check.keywords(
      ['$ref'],
      ({ value, parent }, { root }) => typeof value === 'string' && lookUpRef(root, parent, value) === 'remote',
    ),
  },
];

const booleanProperty: TargetRule<Outline> = {
  id: 'boolean-property',
  ...MCP_SPEC,
  only: 'mcp-2025',
  advice: 'Before revision 2026-07-28 it must be an object, such as {}.',
  find: check.schemas(
    ({ root }) => root.object('properties')?.children() ?? [],
    ({ value }) => typeof value === 'boolean' && `is ${value}`,
  ),
};

/** `mcp-2025` is any revision up to 2025-11-25, which is still the common one. */
export const mcp: Target = {
  label: 'MCP',
  assumes: ['mcp-2025', 'mcp-2026', 'mcp-names'],
  tool: [
    {
      id: 'name',
      ...MCP_SPEC,
      effect: 'discouraged',
      only: 'mcp-names',
      advice: 'Use at most 128 letters, digits, underscores, dots and hyphens.',
      find: check.toolName(/[\w.-]/, 128),
    },
    { id: 'schema', ...MCP_SPEC, advice: 'It needs inputSchema, at least {"type": "object"}.', find: check.hasSchema },
  ],
  request: [
    {
      id: 'unique',
      ...MCP_SPEC,
      effect: 'discouraged',
      advice: "A server's tool names should be unique.",
      find: check.repeatedNames,
    },
  ],
  input: [
    { id: 'root', ...MCP_SPEC, advice: 'The root of inputSchema must have "type": "object".', find: check.objectRoot },
    ...schemaRules,
    booleanProperty,
    {
      id: 'header',
      ...MCP_SPEC,
      only: 'mcp-2026',
      advice: 'HTTP clients drop such a tool from the list.',
      find: headers,
    },
  ],
  output: [
    {
      id: 'output-root',
      ...MCP_SPEC,
      only: 'mcp-2025',
      advice: 'Before revision 2026-07-28, the root of outputSchema must have "type": "object".',
      find: check.objectRoot,
    },
    ...schemaRules,
    booleanProperty,
  ],
};
