import { compareDecimals, isMultiple } from '../../json/decimal';
import { decimalOf, exactMember, stringify, WideNumber, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isContainer, type Json } from '../../json/value';

/** Keywords that the engines get wrong, on decimals, on wide numbers or on objects with a key such as `valueOf`. */

export type Test = (value: Exact) => boolean;
type Numeric = number | WideNumber;

function onNumbers(test: (value: Numeric) => boolean): Test {
  return (value) => (typeof value !== 'number' && !(value instanceof WideNumber)) || test(value);
}

export function multipleOfTest(divisor: Numeric): Test {
  const decimal = decimalOf(divisor);
  return onNumbers((value) => isMultiple(decimalOf(value), decimal));
}

/** The first item that repeats an earlier one, and that earlier one. */
export function firstRepeat(items: Json[]): [earlier: number, later: number] | undefined {
  const seen = new Map<string, number>();
  for (let index = 0; index < items.length; index++) {
    const text = stringify(exactMember(items, index), true);
    if (seen.has(text)) return [seen.get(text)!, index];
    seen.set(text, index);
  }
  return undefined;
}

/** Whether the bound itself is ruled out. Draft-04 says so with a flag beside `minimum` or `maximum`. */
export function isExclusive(schema: JsonNode, keyword: string): boolean {
  return keyword.startsWith('exclusive') || schema.get(`exclusiveM${keyword.slice(1)}`)?.value === true;
}

/** The test to run in place of Ajv's own for this keyword, if Ajv's will not do. */
export function exactTest(keyword: JsonNode, isExact: boolean): Test | undefined {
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
      const isOpen = isExclusive(keyword.parent!, name);
      if (!isExact && isOpen === name.startsWith('exclusive')) return undefined;
      const bound = decimalOf(keyword.exact as Numeric);
      const side = name.endsWith('inimum') ? 1 : -1;
      return onNumbers((value) => side * compareDecimals(decimalOf(value), bound) > (isOpen ? 0 : -1));
    }
    case 'type': {
      const types = [keyword.value].flat();
      if (!isExact || !types.includes('integer') || types.includes('number')) return undefined;
      return (value) => {
        if (typeof value === 'number' || value instanceof WideNumber) return decimalOf(value).exponent >= 0;
        return types.includes(value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
      };
    }
  }
  return undefined;
}
