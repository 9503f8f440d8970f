import type { Range } from '../../json/passage';
import { flatten, FlatText } from './flat';
import type { Hit } from './shapes';
import { isPlaceholder, looksRandom, NAME_ENDINGS, secrecyOf, type Secrecy } from './words';

const NAME_END = new RegExp(`(?:${NAME_ENDINGS})(?=["'\`:=> \\t])`, 'gi');
const NAME_START = /[\w.-]*$/;
const LONGEST_NAME = 64;
const SHORTEST_UNSURE = 8;

/** What may stand between a name and its value, by the notation that it belongs to. */
const JOINTS = {
  // "name": "x", name='x', Name: x, 'name' => 'x', env["NAME"] = "x"
  assigned: /(?:["'`]\]?)?[ \t]{0,40}(?:=>|:=?|=(?![=>]))(?:\s{1,80}(?=["'])|[ \t]{0,40})/y,
  // HAR and OpenTelemetry: {"name": "name", "value": "x"}
  paired: /["']\s{0,80},\s{0,80}["']?value["']?\s?:\s{0,80}(?:\{\s{0,80}"stringValue"\s?:\s?)?/y,
  // ("name", "x") and ["--name", "x"]
  listed: /["'],\s{0,80}(?=b?["'])/y,
  // <name>x</name> and <parameter name="name">x</parameter>
  tagged: /["']?>\s{0,80}(?=(?:[^<\n"]|"\w){1,1024}\n?<\/)/y,
  // "my password is x" and --name x
  spaced: / (?:is:? )?/y,
};
type Joint = keyof typeof JOINTS;

const OPENING = /(\[\s{0,80})?(?:SecretStr\(|\{\s{0,80}"value"\s?:\s?|[bru$])?["'`]/y;
const NEXT_ITEM = /["']\s{0,80},\s{0,80}["']/y;
const CLOSED_STRING = /(['`])[^\n'`]{0,16384}\1(?=[\s,;)}\]]|$)/y;
const END_OF_JSON_STRING = /"(?:[,:}\]\s]|\\+n|$)/y;
const SCHEME = /^(?:bearer|basic|token|bot|api-?key|key|negotiate|ntlm|dpop) +/i;
const BARE = /(?:(?:bearer|basic|token|bot|api-?key|negotiate|ntlm|dpop) )?[^\s"'`,;&<>()[\]{}\\]+/iy;
const REST_OF_LINE = /(?:[^\r\n"'\\]|(?<==)"[^\s",]{1,4096}"){1,16384}/y;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version)$/i;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** How many backslashes the character at this flat offset was written with. */
function depthAt(flat: FlatText, at: number): number {
  const { start, end } = flat.writtenRange(at, at + 1);
  return end - start - 1;
}

/** The written content of the string that opens at a flat offset. One that is cut short ends with what holds it. */
function quoted(flat: FlatText, opening: number): Range {
  const { written } = flat;
  const quote = flat.text[opening];
  const depth = depthAt(flat, opening);
  const start = flat.writtenRange(opening, opening + 1).end;
  const isClosed = quote === '"' || matchAt(CLOSED_STRING, flat.text, opening) !== null;
  let slashes = 0;
  let end = start;
  for (; end < written.length && written[end] !== '\n' && written[end] !== '\r'; end++) {
    const character = written[end];
    if (character === quote && slashes % (2 * depth + 2) === depth) return { start, end: end - depth };
    // A quote inside the string has one more level of escapes. Any other belongs to a string around it.
    if (character === quote && slashes % (2 * depth + 2) !== 2 * depth + 1) break;
    if (character === '"' && !isClosed && matchAt(END_OF_JSON_STRING, written, end)) break;
    slashes = character === '\\' ? slashes + 1 : 0;
  }
  return { start, end: end - slashes };
}

/** The secrets in a value under a secret's name: the value without its scheme, or each cookie's. */
export function* secretsInValue(written: string, { start, end }: Range, name: string): Iterable<Hit> {
  const value = new FlatText(written.slice(start, end));
  const hit = (from: number, to: number, kind: string, isDoubtful?: boolean): Hit[] => {
    const range = value.writtenRange(from, to);
    const isSecret = !isPlaceholder(value.text.slice(from, to));
    return isSecret ? [{ kind, isDoubtful, start: start + range.start, end: start + range.end }] : [];
  };
  if (!/cookies?$/i.test(name) || !value.text.includes('=')) {
    return yield* hit(SCHEME.exec(value.text)?.[0].length ?? 0, value.text.trimEnd().length, name);
  }
  for (const { 1: key, indices } of value.text.matchAll(/(?:^|[;\s])([^\s;=]+)="?([^\s;"]+)/dg)) {
    if (!COOKIE_ATTRIBUTE.test(key!)) yield* hit(...indices![2]!, `cookie ${key}`, true);
  }
}

interface Value extends Range {
  /** It could as well be prose, code or the next item of a list, so it must look like a secret. */
  isUnsure: boolean;
}

function quotedValue(flat: FlatText, nameEnd: number, opening: number): Range | undefined {
  const { text } = flat;
  const isSameQuote = text[nameEnd] === text[opening];
  const isWholePair = isSameQuote && depthAt(flat, nameEnd) === depthAt(flat, opening);
  // In `"Enter the password:", …` the quote ends the string that holds the name.
  if (!isWholePair && /^(?:\s*(?:[,}\])]|$)|\s+\+|:\s|:["{[]|\s*\n)/.test(text.slice(opening + 1, opening + 12))) {
    return undefined;
  }
  return quoted(flat, opening);
}

/** The strings of a list, from the one that opens at a flat offset. */
function itemsFrom(flat: FlatText, first: Range, opening: number): Value[] {
  const items: Value[] = [];
  for (let item = first; ;) {
    items.push({ ...item, isUnsure: true });
    const closing = opening + 1 + flatten(flat.written.slice(item.start, item.end)).length;
    const gap = matchAt(NEXT_ITEM, flat.text, closing)?.[0];
    if (!gap || depthAt(flat, closing + gap.length - 1) !== depthAt(flat, opening)) return items;
    opening = closing + gap.length - 1;
    item = quoted(flat, opening);
  }
}

function valuesAt(flat: FlatText, name: string, nameEnd: number, joint: Joint, at: number): Value[] {
  const isFlag = name.startsWith('--');
  if (joint === 'spaced' && !isFlag && at === nameEnd + 1) return [];
  if (joint === 'listed' && flat.text[nameEnd - name.length - 1] !== flat.text[nameEnd]) return [];
  const opening = joint === 'tagged' ? null : matchAt(OPENING, flat.text, at);
  if (!opening) return [bareValue(flat, name, nameEnd, joint, at) ?? []].flat();
  const quote = at + opening[0].length - 1;
  const range = quotedValue(flat, nameEnd, quote);
  const isKey = range && /^\\*["']\s?:/.test(flat.written.slice(range.end, range.end + 20));
  if (!range || (isKey && joint === 'listed')) return [];
  return opening[1] ? itemsFrom(flat, range, quote) : [{ ...range, isUnsure: joint === 'listed' && !isFlag }];
}

function bareValue(flat: FlatText, name: string, nameEnd: number, joint: Joint, at: number): Value | undefined {
  const { text } = flat;
  const lead = text.slice(at, at + 100);
  const isWholeLine = /cookie$/i.test(name) ? /^[\w.-]+=/.test(lead) : /^(?:Digest |AWS4-|OAuth )/.test(lead);
  const bare = matchAt(joint === 'tagged' ? /[^<\n]+/y : isWholeLine ? REST_OF_LINE : BARE, text, at)?.[0];
  if (!bare || bare.startsWith('--')) return undefined;
  const end = at + (joint === 'spaced' ? bare.replace(/\.$/, '') : bare).length;
  const isCode = /^[([]/.test(text[end] ?? '') || /^(?:os|process|self|this|config|settings|env|args)\./.test(bare);
  if (isCode) return undefined;
  const nameStart = nameEnd - name.length;
  const isOwnLine =
    /(?:^|[\n<>])[ \t-]*$|(?:-H|--header) ["']$/.test(text.slice(Math.max(0, nameStart - 40), nameStart)) &&
    /^["'\r\n]?$/.test(text[end] ?? '');
  const isFlagOrHeader = name.startsWith('--') || (name.includes('-') && bare.length >= SHORTEST_UNSURE);
  const isSure = isFlagOrHeader || isOwnLine || joint === 'tagged' || text[at - 1] === '=' || SCHEME.test(bare);
  const isNumber = /^\d+$/.test(bare) && /["']/.test(text[nameEnd]!);
  return { ...flat.writtenRange(at, end), isUnsure: !isSure && !isNumber && !isWholeLine };
}

function isConvincing(value: string, isUnsure: boolean, name: string, secrecy: Secrecy, joint: Joint): boolean {
  if (SCHEME.test(value) && /^\S+ +\S+$/.test(value)) return true;
  if (/cookie$/i.test(name) && /^[\w.-]+=/.test(value)) return true;
  if (!isUnsure)
    return secrecy === 'certain' || looksRandom(value) || (value.length >= SHORTEST_UNSURE && !/\s/.test(value));
  // Two strings in a row are mostly two names, as in `required`.
  return joint === 'listed' ? name.includes('-') && /\d/.test(value) && value.length >= 12 : looksRandom(value);
}

function* underNames(flat: FlatText): Iterable<Hit> {
  const { text, written } = flat;
  let doneUpTo = 0;
  for (const { 0: ending, index } of text.matchAll(NAME_END)) {
    const nameEnd = index + ending.length;
    const name = NAME_START.exec(text.slice(Math.max(0, nameEnd - LONGEST_NAME), nameEnd))![0];
    const before = text.slice(Math.max(0, nameEnd - name.length - 4), nameEnd - name.length);
    const isInQuery = /[?&]$/.test(before) && text[nameEnd] === '=';
    const secrecy = secrecyOf(/API $/i.test(before) ? `api ${name}` : name, isInQuery);
    if (!secrecy || flat.writtenRange(index, index).start < doneUpTo) continue;
    for (const [joint, pattern] of Object.entries(JOINTS) as [Joint, RegExp][]) {
      const gap = matchAt(pattern, text, nameEnd);
      const values = gap ? valuesAt(flat, name, nameEnd, joint, nameEnd + gap[0].length) : [];
      if (values.length === 0) continue;
      for (const value of values) {
        const content = written.slice(value.start, value.end);
        const isModelToken = /^"\s?,\s*"logprob"/.test(flatten(written.slice(value.end, value.end + 80)));
        if (isModelToken || !isConvincing(content, value.isUnsure, name, secrecy, joint)) continue;
        doneUpTo = value.end;
        yield* secretsInValue(written, value, name.replace(/^-+/, ''));
      }
      break;
    }
  }
}

const COOKIE_FLAG = /\s-b ["']/g;
const COOKIE_JAR = /["']cookies["']\s?:\s{0,80}(?:\[[^\]]{0,65536}|\{[^{}]{0,65536}\})/g;
const VALUE_THEN_NAME = /"value"\s?:\s?"(?=[^"]{1,8192}",\s{0,80}"name"\s?:\s?"([\w.-]{1,64})")/g;

/** curl's `-b`, HAR's and Python's cookie jars, and HAR pairs whose value comes first. */
function* inJarsAndPairs(flat: FlatText): Iterable<Hit> {
  const { text, written } = flat;
  const valueAfter = (match: RegExpExecArray, offset = 0): Range =>
    quoted(flat, offset + match.index + match[0].length - 1);
  for (const match of text.matchAll(COOKIE_FLAG)) {
    const value = valueAfter(match);
    if (written.slice(value.start, value.end).includes('=')) yield* secretsInValue(written, value, 'cookie');
  }
  for (const { 0: jar, index } of text.matchAll(COOKIE_JAR)) {
    if (/["']type["']\s?:/.test(jar)) continue;
    const opening = jar.endsWith('}') && !jar.includes('[') ? /[\w.-]["']\s?:\s?["']/g : /"value"\s?:\s?"/g;
    let doneUpTo = 0;
    for (const match of jar.matchAll(opening)) {
      const value = valueAfter(match, index);
      if (flat.writtenRange(index + match.index, index + match.index).start <= doneUpTo) continue;
      doneUpTo = value.end;
      for (const hit of secretsInValue(written, value, 'cookie value')) yield { ...hit, isDoubtful: true };
    }
  }
  for (const match of text.matchAll(VALUE_THEN_NAME)) {
    if (secrecyOf(match[1]!)) yield* secretsInValue(written, valueAfter(match), match[1]!);
  }
}

/** The values that stand under a secret's name, in JSON, literals, headers, URLs, commands and tags. */
export function* namedSecrets(flat: FlatText): Iterable<Hit> {
  yield* underNames(flat);
  yield* inJarsAndPairs(flat);
}
