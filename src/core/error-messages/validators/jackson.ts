import { matchAt } from '../../read/cursor';
import { lookUp, endOf, toKey } from '../patterns';
import {
  defineValidator,
  FORBIDDEN,
  MISSING,
  pattern,
  quotedNames,
  stringValue,
  type Facts,
  type Phrase,
  type Surroundings,
} from './phrases';

const JAVA_TYPE = '`([^`]{1,300})`';
const JSON_TYPES: [RegExp, string][] = [
  [/^\[|\[\]$|^java\.util\.\w*(?:List|Set|Collection)\b/, 'array'],
  [/^(?:int|long|short|byte|java\.\w+\.(?:Integer|Long|Short|Byte|BigInteger))$/, 'integer'],
  [/^(?:double|float|java\.\w+\.(?:Double|Float|BigDecimal|Number))$/, 'number'],
  [/^(?:boolean|java\.lang\.Boolean)$/, 'boolean'],
  [/^java\.(?:lang\.String|time\.|util\.(?:UUID|Date))/, 'string'],
];
const TOKEN_TYPES: [RegExp, string][] = [
  [/array/i, 'array'],
  [/object/i, 'object'],
  [/string/i, 'string'],
  [/null/i, 'null'],
  [/bool|true|false/i, 'boolean'],
  [/int|float|number/i, 'number'],
];
const REFERENCE_CHAIN = /(?:(?!Exception).){0,1500}?\(through reference chain: (\S{1,2000})\)/y;

function wrongType(javaType: string, token: string): Facts {
  return { keyword: 'type', expected: lookUp(JSON_TYPES, javaType) ?? 'object', valueType: lookUp(TOKEN_TYPES, token) };
}

function wrongString(javaType: string, text: string, options: string): Facts {
  const value = stringValue(text);
  if (options) return { keyword: 'enum', expected: options.split(', '), value };
  const { keyword, expected } = wrongType(javaType, 'string');
  return expected === 'string' ? { value } : { keyword, expected, value };
}

const PHRASES: Phrase[] = [
  [
    pattern`Cannot deserialize value of type ${JAVA_TYPE} from String "(.{0,1000}?)": (?:not one of the values accepted for Enum class: \[([^\]]{0,2000})\])?`,
    wrongString,
  ],
  [
    pattern`Cannot deserialize (?:value of type|instance of) ${JAVA_TYPE} (?:from ([\w-]+) value|out of (\w+) token)`,
    (javaType, kind, token) => wrongType(javaType, kind || token),
  ],
  [
    pattern`Cannot construct instance of ${JAVA_TYPE}.{0,160}? to deserialize from String value \('(.{0,2000}?)'\)`,
    (javaType, text) => wrongString(javaType, text, ''),
  ],
  [pattern`Cannot construct instance of ${JAVA_TYPE}.{0,160}? to deserialize from (Number|boolean) value`, wrongType],
  [
    pattern`Cannot coerce String value \("(.{0,1000}?)"\) to ${JAVA_TYPE}`,
    (text, javaType) => wrongString(javaType, text, ''),
  ],
  [
    pattern`Cannot (?:map|coerce) \x60null\x60 (?:into type|to) ${JAVA_TYPE}`,
    (javaType) => wrongType(javaType, 'null'),
  ],
  [
    /Unrecognized (?:field|property) "([^"]{1,200})" \(class [^)]{1,300}\), not marked as ignorable(?: \((?:\d+|one) known propert\w+: ([^)]{0,3000})\))?/g,
    (_, known) => ({ ...FORBIDDEN, declared: quotedNames(known) }),
  ],
  [/Missing required creator property '([^']{1,200})'/g, () => MISSING],
];

const surroundings: Surroundings = ({ text }, match) => {
  const chain = matchAt(REFERENCE_CHAIN, text, endOf(match));
  const steps = [...(chain?.[1] ?? '').matchAll(/\[(?:"([^"]*)"|(\d+))\]/g)];
  const path = steps.map(([, name, index = '']) => name ?? toKey(index));
  if (chain) return { end: endOf(chain), facts: { path } };
  // Without the chain, the message was shortened or is about the root.
  return /^(?:Unrecognized|Missing)/.test(match[0]) ? { facts: { path: [match[1] ?? ''], isPathPartial: true } } : {};
};

export const jackson = defineValidator({
  library: 'Jackson',
  phrases: PHRASES,
  surroundings,
});
