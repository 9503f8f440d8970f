import type { JsonNode } from '../../json/node';
import { pointerKeys } from '../../json/pointer';
import { complete, objectFinder } from '../literals';
import { invalidValue, toKey } from '../patterns';
import type { MessageText, Reading } from '../types';
import {
  COMPARISONS,
  defineValidator,
  factsIn,
  FORBIDDEN,
  matchBefore,
  MISSING,
  NUMBER,
  pattern,
  sizeLimit,
  toIssues,
  type Facts,
  type Phrase,
  type Surroundings,
} from './phrases';

/** TypeBox up to 0.34. Version 1 writes its errors as Ajv does. */

const PATH_BEFORE = /(?:^|[\s"'])(\/[^\s:"']*)["']?(?::| -)? $/;
const findErrorObjects = objectFinder('type');

const PHRASES: Phrase[] = [
  [/Expected required property|Required property/g, () => MISSING],
  [/Unexpected property/g, () => FORBIDDEN],
  [
    pattern`Expected (?:number|integer) to be (greater|less) (or equal to|than) ${NUMBER}`,
    (side, relation, limit) => ({
      keyword: COMPARISONS[(side === 'less' ? '<' : '>') + (relation === 'than' ? '' : '=')],
      expected: Number(limit),
    }),
  ],
  [
    pattern`Expected (?:number|integer) to be a multiple of ${NUMBER}`,
    (divisor) => ({ keyword: 'multipleOf', expected: Number(divisor) }),
  ],
  [
    /Expected (string|array) length (?:to be )?(greater|less) or equal to (\d+)/g,
    (unit, side, limit) => sizeLimit(side === 'greater', unit, limit),
  ],
  [
    /Expected string to match '(.{1,500}?)'( format)?(?=[\s,"]|$)/g,
    (expected, isFormat) => ({ keyword: isFormat ? 'format' : 'pattern', expected }),
  ],
  [/Expected array elements to be unique/g, () => ({ keyword: 'uniqueItems', expected: true })],
  [/Expected union value/g, () => ({ keyword: 'anyOf' })],
  [
    /Expected '([^']{0,200})'(?! \||, received| or | after)/g,
    (expected) => ({ keyword: 'enum', expected: [expected] }),
  ],
  [
    /Expected (string|number|integer|boolean|array|object|null)\b(?!, received| but| to | length| elements)/g,
    (expected) => ({ keyword: 'type', expected }),
  ],
];

const surroundings: Surroundings = ({ text }, match) => {
  const before = matchBefore(PATH_BEFORE, text, match);
  return before && { start: before.start, facts: { path: pointerKeys(before.group).map(toKey) } };
};

/** TypeBox writes an enum as a union of constants. */
function constantsOf(schema: JsonNode | undefined): Facts | undefined {
  const branches = schema?.items('anyOf') ?? [];
  const constants = branches.flatMap((branch) => branch.get('const') ?? []).map(({ value }) => value);
  return constants.length > 0 && constants.length === branches.length
    ? { keyword: 'enum', expected: constants }
    : undefined;
}

function* readObjects(text: MessageText): Generator<Reading> {
  for (const { node, start, end } of findErrorObjects(text)) {
    const [path, words] = [node.string('path'), node.string('message')];
    if (path === undefined || words === undefined || typeof node.get('type')?.value !== 'number') continue;
    // The reader of JavaScript values gives null for undefined.
    const isAbsent = text.text.slice(start, end).includes('value: undefined');
    const around = { path: pointerKeys(path).map(toKey), value: isAbsent ? undefined : complete(node.get('value')) };
    const facts = constantsOf(node.get('schema')) ?? factsIn(words, PHRASES) ?? {};
    yield { start, end, ...invalidValue(...toIssues(facts, around, words)) };
  }
}

export const typeBox = defineValidator({
  library: 'TypeBox',
  phrases: PHRASES,
  surroundings,
  readObjects,
});
