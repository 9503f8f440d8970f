import { matchAt } from '../../read/cursor';
import { lookUp, endOf, parsePath } from '../patterns';
import { defineValidator, eachProperty, type Phrase, type Surroundings } from './phrases';

const JSON_TYPES: [RegExp, string][] = [
  [/Dictionary/, 'object'],
  [/\[\]$|^System\.Collections/, 'array'],
  [/System\.(?:U?Int\d+|S?Byte)\]?$/, 'integer'],
  [/System\.(?:Double|Single|Decimal)\]?$/, 'number'],
  [/System\.Boolean\]?$/, 'boolean'],
  [/^System\.String$/, 'string'],
];
const PATH_AFTER = / Path: (\$\S{0,300}) \| LineNumber: \d+ \| BytePositionInLine: \d+\./y;
/** The inner exception has the type that was received. */
const INNER_ERROR = /.{0,80}?Cannot get the value of a token type '(?:Start)?(\w+)'/y;

const PHRASES: Phrase[] = [
  [
    /The JSON value could not be converted to (\S{1,300})\.(?= |$)/g,
    (type) => ({ keyword: 'type', expected: lookUp(JSON_TYPES, type) }),
  ],
  [
    /was missing required properties,? including(?: the following)?: ('?[\w$-]+'?(?:[,;] '?[\w$-]+'?){0,100})/g,
    (names) => eachProperty('required', names.replaceAll("'", '').split(/[,;] /)),
  ],
  [
    /The JSON property '([^']{1,200})' could not be mapped to any \.NET member/g,
    (property) => ({ keyword: 'additionalProperties', property }),
  ],
];

const surroundings: Surroundings = ({ text }, match) => {
  const after = matchAt(PATH_AFTER, text, endOf(match));
  if (!after) return {};
  const token = matchAt(INNER_ERROR, text, endOf(after))?.[1]?.toLowerCase();
  return {
    end: endOf(after),
    facts: { path: parsePath(after[1] ?? ''), valueType: token?.replace(/true|false/, 'boolean') },
  };
};

export const systemTextJson = defineValidator({
  library: 'System.Text.Json',
  phrases: PHRASES,
  surroundings,
});
