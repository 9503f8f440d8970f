import type { Key } from '../../json/value';
import { matchAt } from '../../read/cursor';
import { complete, objectFinder } from '../literals';
import { endOf, invalidValue, parsePath } from '../patterns';
import type { MessageText, Reading } from '../types';
import {
  COMPARISONS,
  defineValidator,
  factsIn,
  MISSING,
  NUMBER,
  parseOptions,
  parseValue,
  pattern,
  stringValue,
  toIssues,
  type Facts,
  type Phrase,
  type Surroundings,
} from './phrases';

/** Valibot prints a string in quotes without escaping it, and an object or an array as its type. */
const RECEIVED = String.raw`(".{0,2000}?"(?=$| (?:→|×|at )|["']?(?:[,}\]] ?(?:$|["']?\w+["']?: ?[\["'{\d])| [A-Z]))|".{0,200}?"|[\w.+-]+)`;
const PATH_AFTER = / → at (\S{1,300})/y;
const TYPES = /^(?:string|number|boolean|Array|Object|null|undefined)$/;
const findIssueObjects = objectFinder('kind');

function received(text: string): Facts {
  if (/^(?:Array|Object)$/.test(text)) return { valueType: text.toLowerCase() };
  return { value: text.startsWith('"') ? stringValue(text.slice(1, -1)) : parseValue(text) };
}

function wrongType(expected: string, value: string): Facts {
  if (value === 'undefined') return MISSING;
  const listed = expected.replace(/^\((.*)\)$/, '$1');
  const types = listed.split(' | ');
  if (!types.every((type) => TYPES.test(type)))
    return { keyword: 'enum', expected: parseOptions(listed), ...received(value) };
  const names = types.filter((type) => type !== 'undefined').map((type) => type.toLowerCase());
  return { keyword: 'type', expected: names, ...received(value) };
}

const PHRASES: Phrase[] = [
  [/Invalid key: Expected "[^"]{1,200}" but received undefined/g, () => MISSING],
  [
    /Invalid key: Expected never but received "[^"]{1,200}"/g,
    () => ({ keyword: 'additionalProperties', isAtProperty: true }),
  ],
  [pattern`Invalid type: Expected (.{1,2000}?) but received ${RECEIVED}`, wrongType],
  [
    pattern`Invalid integer: Received ${RECEIVED}`,
    (value) => ({ keyword: 'type', expected: 'integer', ...received(value) }),
  ],
  [
    pattern`Invalid value: Expected ([<>]=?)${NUMBER} but received ${RECEIVED}`,
    (comparison, limit, value) => ({ keyword: COMPARISONS[comparison], expected: Number(limit), ...received(value) }),
  ],
  [
    pattern`Invalid multiple: Expected %${NUMBER} but received ${RECEIVED}`,
    (divisor, value) => ({ keyword: 'multipleOf', expected: Number(divisor), ...received(value) }),
  ],
  // The sentence is the same for a string and for an array.
  [
    /Invalid length: Expected ([<>]=|!)(\d+) but received \d+/g,
    (comparison, limit) => ({
      keyword: comparison === '<=' ? 'maxLength' : 'minLength',
      expected: comparison === '!' ? 1 : Number(limit),
    }),
  ],
  [
    pattern`Invalid format: Expected /(.{1,500}?)/[a-z]{0,4} but received ${RECEIVED}`,
    (expected, value) => ({ keyword: 'pattern', expected, ...received(value) }),
  ],
  [
    pattern`Invalid (email|URL|UUID|date|date-time|timestamp|time): Received ${RECEIVED}`,
    (name, value) => ({ keyword: 'format', expected: name.toLowerCase(), ...received(value) }),
  ],
];

const surroundings: Surroundings = ({ text }, match) => {
  const after = matchAt(PATH_AFTER, text, endOf(match));
  if (after) return { end: endOf(after), facts: { path: parsePath(after[1] ?? '') } };
  const key = /^Invalid key: .*?"(.*)"/.exec(match[0])?.[1];
  return key === undefined ? {} : { facts: { path: [key], isPathPartial: true } };
};

function* readObjects(text: MessageText): Generator<Reading> {
  for (const { node, start, end } of findIssueObjects(text)) {
    const words = node.string('message');
    if (words === undefined || !node.has('received') || !/^(?:schema|validation)$/.test(node.string('kind') ?? ''))
      continue;
    const steps = node.items('path');
    const keys = steps.flatMap((step) => (step.get('key')?.value as Key | undefined) ?? []);
    const key = /^Invalid key: .*?"(.*)"/.exec(words)?.[1];
    // Node prints the steps of a path as [Object].
    const isKnown = keys.length === steps.length;
    const around: Facts = isKnown
      ? { path: keys }
      : { path: key === undefined ? undefined : [key], isPathPartial: true };
    const value = key === undefined ? complete(node.get('input')) : undefined;
    const issues = toIssues(factsIn(words, PHRASES) ?? {}, around, words).map((issue) => ({
      ...issue,
      value: value ?? issue.value,
    }));
    yield { start, end, value: complete(steps[0]?.get('input')), ...invalidValue(...issues) };
  }
}

export const valibot = defineValidator({
  library: 'Valibot',
  phrases: PHRASES,
  surroundings,
  readObjects,
});
