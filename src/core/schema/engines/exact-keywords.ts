import { compareDecimals, isMultiple } from '../../json/decimal';
import { decimalOf, exactMember, stringify, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isContainer, typeOf, type Json } from '../../json/value';
import { isNumeric, type Numeric } from '../meaning/shape';
import type { MemberNode } from '../walk';

// Replacements for keywords that the engines get wrong on decimals, on numbers too long for a double, or on objects
// with a key such as `valueOf`.

export type KeywordTest = (value: Exact) => boolean;

function onNumbers(test: (value: Numeric) => boolean): KeywordTest {
  return (value) => !isNumeric(value) || test(value);
}

export function multipleOfTest(divisor: Numeric): KeywordTest {
  const decimal = decimalOf(divisor);
  return onNumbers((value) => isMultiple(decimalOf(value), decimal));
}

/** The first item that repeats an earlier one, and that earlier one. */
export function firstRepeat(items: Json[]): [earlier: number, later: number] | undefined {
  const seen = new Map<string, number>();
  for (let index = 0; index < items.length; index++) {
    const text = stringify(exactMember(items, index), true);
    const earlier = seen.get(text);
    if (earlier !== undefined) return [earlier, index];
    seen.set(text, index);
  }
  return undefined;
}

/** Whether the bound itself is invalid. Draft-04 expresses this with a boolean next to `minimum` or `maximum`. */
export function isExclusive(schema: JsonNode, keyword: string): boolean {
  return keyword.startsWith('exclusive') || schema.get(`exclusiveM${keyword.slice(1)}`)?.value === true;
}

/** The test that replaces Ajv's for this keyword. Undefined if Ajv's own test is correct and fast. */
export function exactTest(keyword: MemberNode, isExact: boolean): KeywordTest | undefined {
  const name = String(keyword.key);
  switch (name) {
    case 'multipleOf':
      return multipleOfTest(keyword.exact as Numeric);
    case 'uniqueItems':
      return (value) => !keyword.value || !Array.isArray(value) || !firstRepeat(value);
    case 'const':
    case 'enum': {
      const options = name === 'enum' ? keyword.items() : [keyword];
      const isShortAndPlain = options.length > 0 && options.length < 50 && !options.some((o) => isContainer(o.value));
      if (isShortAndPlain && !isExact) return undefined;
      const texts = new Set(options.map(({ exact }) => stringify(exact, true)));
      return (value) => texts.has(stringify(value, true));
    }
    case 'minimum':
    case 'maximum':
    case 'exclusiveMinimum':
    case 'exclusiveMaximum': {
      if (typeof keyword.value === 'boolean') return () => true;
      const excludesBound = isExclusive(keyword.parent, name);
      if (!isExact && excludesBound === name.startsWith('exclusive')) return undefined;
      const bound = decimalOf(keyword.exact as Numeric);
      const sign = name.endsWith('inimum') ? 1 : -1;
      return onNumbers((value) => sign * compareDecimals(decimalOf(value), bound) > (excludesBound ? 0 : -1));
    }
    case 'type': {
      const types = [keyword.value].flat();
      if (!isExact || !types.includes('integer') || types.includes('number')) return undefined;
      return (value) => (isNumeric(value) ? decimalOf(value).exponent >= 0 : types.includes(typeOf(value)));
    }
  }
  return undefined;
}
