import type { Issue } from '../../error-messages/types';
import { jsonIn } from '../../json/embedded';
import { childPointer } from '../../json/pointer';
import { typeOf } from '../../json/value';
import { violationOf } from '../../schema/violation';
import { quote, shorten } from '../../text';
import { describeConstraint } from '../explain/values/constraints';
import type { ValueCauseId } from '../explain/values/rules';
import { describeBriefly, listAllowed, withArticle } from '../explain/values/wording';

/** Explains an issue whose value the message does not show, so that it cannot be validated again. */

export const NULL_ADVICE = 'If it is optional, leave it out, or make the schema accept null.';
const STRINGIFIED_SAMPLES: Record<string, string> = {
  number: '"5"',
  integer: '"5"',
  boolean: '"true"',
  array: '"[1, 2]"',
  object: '"{…}"',
};

const PROBLEMS: Partial<Record<ValueCauseId, string>> = {
  range: 'is out of range',
  length: 'has the wrong length',
  pattern: 'has the wrong form',
  format: 'has the wrong form',
};

interface Explanation {
  id: ValueCauseId;
  /** The text that follows the name of the part. */
  predicate: string;
}

export function pointerOf({ path }: Issue): string | undefined {
  return path?.reduce<string>(childPointer, '');
}

function wrongType({ expected, valueType, excerpt }: Issue, owner: string): Explanation {
  const types = [expected].flat().map(String);
  const demand = `but ${owner} wants ${listAllowed(types, [])}.`;
  const brackets = `${excerpt?.start?.trimStart().charAt(0)}${excerpt?.end?.trimEnd().slice(-1)}`;
  const inner = /^(?:\[\]|\{\})$/.test(brackets) && typeOf(brackets === '[]' ? [] : {});
  if (inner && types.includes(inner)) {
    const shown = quote(`${excerpt?.start}…${excerpt?.end}`);
    const predicate = `is a string that contains ${withArticle(inner)}, ${shown}, ${demand} Send it as a real ${inner}.`;
    return { id: 'stringified', predicate };
  }
  if (valueType === undefined) return { id: 'type', predicate: `has the wrong type: ${demand.slice('but '.length)}` };
  if (valueType === 'number' && types.includes('integer'))
    return { id: 'type', predicate: `is a number with a fraction, ${demand}` };
  const sample = valueType === 'string' && !excerpt && STRINGIFIED_SAMPLES[types[0] ?? ''];
  const advice = sample ? ` If the value is only in quotes, as in ${sample}, send it without the quotes.` : '';
  return {
    id: 'type',
    predicate: `is ${withArticle(valueType)}, ${demand}${valueType === 'null' ? ` ${NULL_ADVICE}` : advice}`,
  };
}

export function explainWithoutValue(issue: Issue, owner: string): Explanation {
  const { keyword, expected, value, words } = issue;
  if (keyword === 'type' && expected !== undefined) return wrongType(issue, owner);
  if (keyword === 'type') {
    const received = value ? describeBriefly(value) : issue.valueType && withArticle(issue.valueType);
    const problem = received ? `is ${received}, which ${owner} does not accept` : 'has the wrong type';
    return { id: 'type', predicate: `${problem}: "${shorten(words, 300)}".` };
  }
  if (keyword === 'additionalProperties')
    return {
      id: 'unknown-key',
      predicate: `has a property that ${owner} does not allow. The message does not name it.`,
    };
  if (keyword === 'required') {
    const advice = issue.path?.length ? '' : ' If no arguments are needed, send {}.';
    return { id: 'required', predicate: `is missing, but ${owner} requires it.${advice}` };
  }
  if (keyword === 'enum') {
    const options = Array.isArray(expected) ? `: ${listAllowed([], expected)}` : '';
    const received = value ? `${describeBriefly(value)}, which is ` : '';
    if (Array.isArray(expected) && expected.length === 1)
      return { id: 'enum', predicate: `is ${received}not the value that ${owner} requires${options}.` };
    return {
      id: 'enum',
      predicate: `is ${received}not one of the values that ${owner} allows${options}. Letter case matters.`,
    };
  }
  const schema = keyword === undefined ? undefined : jsonIn(JSON.stringify({ [keyword]: expected ?? null }));
  const constraint =
    schema && keyword !== undefined ? describeConstraint(violationOf(schema, keyword, schema)) : undefined;
  if (constraint?.demand !== undefined && expected !== undefined)
    return {
      id: constraint.id,
      predicate: `${PROBLEMS[constraint.id] ?? 'is not valid'}: ${owner} wants ${constraint.demand}.`,
    };
  const opening = value ? `is ${describeBriefly(value)}, which fails` : 'fails';
  return {
    id: constraint?.id ?? 'invalid',
    predicate: `${opening} a check of ${owner}: "${shorten(words.trim(), 300)}".`,
  };
}
