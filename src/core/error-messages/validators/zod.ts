import type { JsonNode } from '../../json/node';
import type { Key } from '../../json/value';
import { matchAt } from '../../read/cursor';
import { complete, objectFinder } from '../literals';
import { endOf, invalidValue, parsePath } from '../patterns';
import type { Issue, MessageText, Reading } from '../types';
import {
  COMPARISONS,
  defineValidator,
  eachProperty,
  factsIn,
  matchBefore,
  MISSING,
  NUMBER,
  parseOptions,
  parseValue,
  pattern,
  quotedNames,
  sizeLimit,
  toIssues,
  type Facts,
  type Phrase,
  type Surroundings,
} from './phrases';

const TYPE = '(string|number|int(?:eger)?|float|boolean|array|tuple|object|record|null|undefined|nonoptional|date)\\b';
const JSON_TYPES: Record<string, string> = { int: 'integer', float: 'number', tuple: 'array', record: 'object' };
const VALUE = String.raw`(?:"[^"]{0,200}"|'[^']{0,200}'|-?[\d.]+|true|false|null)`;
const OPTIONS = String.raw`(${VALUE}(?: ?\| ?${VALUE}){0,500})`;
const FORMATS: Record<string, string> = { url: 'uri', datetime: 'date-time' };
/** The path in `z.prettifyError`, in the MCP SDK and in zod-validation-error. */
const PATH_AFTER =
  / (?:→ at|\(?at(?! (?:async|new|file:|node:|\S+ [([])))(?: "([^"]{1,300})"| ([\w$[][\w$.[\]"-]{0,300}(?<!\.)))/y;
/** The path as applications write it: `shop.row: Required`. */
const PATH_BEFORE = /(?:^|\n|- |[,;:] )((?!\w*(?:Error|ERROR|error)\b)[\w$][\w$.[\]-]*): $/;
/** Prose also has words such as "Required", so they count only after other words of an error. */
const ERROR_BEFORE = /(?:error|valid|expected|received|Required at).*$/i;
const ENVIRONMENT_VARIABLE = /^[A-Z]+(?:_[A-Z\d]+)+$/;
const findIssueObjects = objectFinder('code expected received origin validation');

function wrongType(expected: string, received: string): Facts {
  if (received === 'undefined') return MISSING;
  if (expected === 'date') return {};
  return { keyword: 'type', expected: JSON_TYPES[expected] ?? expected, valueType: JSON_TYPES[received] ?? received };
}

function format(name: string): Facts {
  const lower = name.toLowerCase();
  return { keyword: 'format', expected: FORMATS[lower] ?? lower };
}

const PHRASES: Phrase[] = [
  [pattern`(?:Invalid input: e|E)xpected ${TYPE}, received ${TYPE}`, wrongType],
  [/Required(?= at [\w"[]|"|$|[,;] \w+[.:])|(?<=\w: )Required\b(?! \w+ \w)/g, () => MISSING],
  [
    pattern`Invalid (?:option: expected one of|input: expected|literal value, expected|discriminator value\. Expected) ${OPTIONS}`,
    (options) => ({ keyword: 'enum', expected: parseOptions(options) }),
  ],
  [
    pattern`Invalid enum value\. Expected ${OPTIONS}, received (${VALUE})`,
    (options, received) => ({ keyword: 'enum', expected: parseOptions(options), value: parseValue(received) }),
  ],
  [
    pattern`Expected (?=['\d])${OPTIONS}, received ${TYPE}`,
    (options, valueType) => ({ keyword: 'enum', expected: parseOptions(options), valueType }),
  ],
  [
    pattern`Unrecognized key(?:s|\(s\) in object)?: (${VALUE}(?:, ${VALUE}){0,500})`,
    (keys) => eachProperty('additionalProperties', quotedNames(keys)),
  ],
  [
    pattern`Too (?:small|big): expected \w+ to be ([<>]=?)${NUMBER}`,
    (comparison, limit) => ({ keyword: COMPARISONS[comparison], expected: Number(limit) }),
  ],
  [
    pattern`Too (small|big): expected \w+ to have (?:[<>]=?|exactly )(\d+) (\w+)`,
    (side, limit, unit) => sizeLimit(side === 'small', unit, limit),
  ],
  [
    pattern`Number must be (greater|less) than( or equal to)? ${NUMBER}`,
    (side, orEqual, limit) => ({
      keyword: COMPARISONS[(side === 'less' ? '<' : '>') + (orEqual && '=')],
      expected: Number(limit),
    }),
  ],
  [
    pattern`(String|Array) must contain at (least|most) (\d+) \w+\(s\)`,
    (unit, side, limit) => sizeLimit(side === 'least', unit, limit),
  ],
  [
    pattern`(?:Invalid number:|Number) must be a multiple of ${NUMBER}`,
    (divisor) => ({ keyword: 'multipleOf', expected: Number(divisor) }),
  ],
  [/Invalid string: must match pattern \/(\S{1,500})\/[a-z]{0,4}/g, (expected) => ({ keyword: 'pattern', expected })],
  [/Invalid (?:string|input): must (?:start with|end with|include) "[^"]{0,200}"/g, () => ({ keyword: 'pattern' })],
  [/(?<=✖ |: )Invalid (?:ISO )?(email|url|uuid|datetime|date|time|duration)(?: address)?(?= (?:→ )?at )/gi, format],
  [/(?<=✖ )(?!Invalid input:|Too |Unrecognized)[^✖→]{1,200}?(?= → at )/g, () => ({})],
  [/(?<=: )Invalid(?: input)?(?= at [\w[])/g, () => ({})],
];

const surroundings: Surroundings = ({ text, lines }, match) => {
  const after = matchAt(PATH_AFTER, text, endOf(match));
  const isPretty = text.endsWith('✖ ', match.index);
  const isCommonWord = /^(?:Required|Invalid(?: input)?)$/.test(match[0]);
  if (isCommonWord && !isPretty && !matchBefore(ERROR_BEFORE, text, match)) return undefined;
  // On its own line, "at" starts a stack frame, unless a terminal wrapped the line.
  if (after && !/^[:(/]/.test(text.charAt(endOf(after))))
    return { end: endOf(after), facts: { path: parsePath(after[1] ?? after[2] ?? '') } };
  const before = isPretty ? undefined : matchBefore(PATH_BEFORE, lines.text, match);
  const isToolName =
    before && /\btool:? ?$/.test(text.slice(Math.max(0, before.start - 6), before.start + 1).trimEnd());
  if (before && !isToolName) return { start: before.start, facts: { path: parsePath(before.group) } };
  if (isCommonWord) return undefined;
  return { facts: { path: isPretty || /^Unrecognized|object, received undefined/.test(match[0]) ? [] : undefined } };
};

/** The fields still say what failed when the message is the application's own, or is translated. */
function factsOfFields(node: JsonNode): Facts | undefined {
  const [code, unit] = [node.string('code'), node.string('origin') ?? node.string('type') ?? ''];
  const limit = (node.get('minimum') ?? node.get('maximum'))?.value;
  const options = complete(node.get('options') ?? node.get('values'))?.value;
  const validation = node.string('validation') ?? node.string('format');
  if (options) return { keyword: 'enum', expected: options };
  if (node.has('discriminator')) return { keyword: 'enum' };
  if (code === 'invalid_type') {
    const [expected = '', received] = [node.string('expected'), node.string('received')];
    return received ? wrongType(expected, received) : { keyword: 'type', expected: JSON_TYPES[expected] ?? expected };
  }
  if (validation)
    return /^(?:regex|starts_with|ends_with|includes)$/.test(validation) ? { keyword: 'pattern' } : format(validation);
  if (typeof limit !== 'number') return code === 'invalid_union' ? { keyword: 'anyOf' } : undefined;
  if (!/^(?:number|int)$/.test(unit)) return sizeLimit(code === 'too_small', unit, limit);
  const comparison = (code === 'too_small' ? '>' : '<') + (node.get('inclusive')?.value === false ? '' : '=');
  return { keyword: COMPARISONS[comparison], expected: limit };
}

/** `outer` is the path of the union around the issue. Zod 4 writes paths relative to it. */
function issuesOf(node: JsonNode, outer: readonly Key[] = []): Issue[] {
  const keys = complete(node.get('path'))?.value as Key[] | undefined;
  const path = keys && [...outer, ...keys];
  const branches = [
    ...node.items('unionErrors').map((error) => error.items('issues').flatMap((issue) => issuesOf(issue))),
    ...node.items('errors').map((branch) => branch.items().flatMap((issue) => issuesOf(issue, path))),
  ].filter((branch) => branch.length > 0);
  // A branch that accepts the value's type, and fails only inside it, is the one that was meant.
  const entered = branches.filter((branch) =>
    branch.some((issue) => issue.property !== undefined || issue.path?.length !== path?.length),
  );
  if (entered.length > 0) return entered.reduce((a, b) => (b.length < a.length ? b : a));
  const [merged, ...others] = branches.flat();
  if (merged?.keyword === 'type' && others.every(({ keyword }) => keyword === 'type'))
    return [{ ...merged, expected: [merged, ...others].flatMap(({ expected }) => expected ?? []) }];
  const words = node.string('message') ?? '';
  const stated = factsIn(words, PHRASES);
  const facts = stated && Object.keys(stated).length > 0 ? stated : (factsOfFields(node) ?? {});
  const received = node.string('code') === 'invalid_type' ? undefined : node.get('received');
  return toIssues(facts, { path, value: complete(node.get('input') ?? received) }, words);
}

function* readObjects(text: MessageText): Generator<Reading> {
  for (const { node, start, end } of findIssueObjects(text)) {
    const isIssue = /^(?:invalid_|too_|unrecognized_keys|not_multiple_of|custom)/.test(node.string('code') ?? '');
    if (!isIssue || !Array.isArray(node.get('path')?.value)) continue;
    const subject = ENVIRONMENT_VARIABLE.test(node.get('path')?.string(0) ?? '') ? 'unrelated' : undefined;
    yield { start, end, subject, ...invalidValue(...issuesOf(node)) };
  }
}

export const zod = defineValidator({
  library: 'Zod',
  phrases: PHRASES,
  surroundings,
  readObjects,
});
