import type { Range } from '../../json/passage';
import type { SecretMatch } from './shapes';
import { unescapeAll, type UnescapedText } from './unescaped-text';
import { isClosing, matchAt, quoted, secretsInValue } from './values';
import { isProse, isSecretUnder, looksLikeKey, looksRandom, type SecretName } from './words';

/** A string, number or word in a record. */
interface Leaf extends Range {
  /** The keys that lead to it, in lower case. An item of a list adds none. */
  path: string[];
  text: string;
  isQuoted: boolean;
}

const TOKEN =
  /[\s,]{0,400}(?:- )?(?:(?<open>[{[(])|(?<close>[}\])])|(?<word>[\w$-]{1,64})[:=]|[bu]?(?<quote>["'])|(?<bare>[^\s,"'`{}[\]()\\]{1,4096}))/y;
const COLON = / ?:/y;
/** Also bounds how often nested records are read over again. */
const MAX_DEPTH = 4;
const MAX_PAIR_MEMBERS = 12;
const MAX_LOOKBEHIND = 8192;

/** The leaves of JSON or a literal, at any depth of escaping, from a flat offset to the bracket that closes it. */
function* leavesFrom(flat: UnescapedText, from: number): Generator<Leaf> {
  const keys: (string | undefined)[] = [undefined];
  let depth: number | undefined;
  for (let at = from; keys.length > 0 && keys.length <= MAX_DEPTH;) {
    const token = matchAt(TOKEN, flat.text, at);
    if (!token?.groups) return;
    const { open, close, word, quote, bare } = token.groups;
    at += token[0].length;
    // A quote with other escapes than the first belongs to a string around the record.
    if (quote === '"') {
      if (depth === undefined && isClosing(flat, at - 1)) return;
      if (flat.depthAt(at - 1) !== (depth ??= flat.depthAt(at - 1))) return;
    }
    if (open) keys.push(undefined);
    else if (close) keys.pop();
    else if (word) keys[keys.length - 1] = word.toLowerCase();
    else {
      const { start, end, next } = bare ? { ...flat.rawRange(at - bare.length, at), next: at } : quoted(flat, at - 1);
      const text = unescapeAll(flat.raw.slice(start, end));
      const colon = quote && matchAt(COLON, flat.text, next)?.[0];
      at = next + (colon?.length ?? 0);
      if (colon) keys[keys.length - 1] = text.toLowerCase();
      else yield { start, end, text, path: keys.filter((key) => key !== undefined), isQuoted: !bare };
    }
  }
}

const SCHEMA_KEYWORD = /^(?:\$ref|anyof|oneof|allof|properties|const|default|examples?|enum)$/;
const SCHEMA_TYPE = /^(?:string|integer|number|object|array)$/i;
const SAMPLE_KEYWORD = /^(?:const|default|examples?)$/;
/** In these, the list under a property's name holds the names of others. */
const IN_DEPENDENCIES = /depend(?:ent_?Required|encies)["']? ?[:=]\s*\{[^{}]*$/i;
const VALUE_KEY = /^(?:value|old|new|current)$/;
const NO_SECRET_KEY = /(?:id|name|user|type|url|uri|arn|path|file|hint|pattern|_at|time|scopes?)$/;

/** The secrets in the object or list that opens at a flat offset, under a secret's name. */
export function* secretsInRecord(flat: UnescapedText, opening: number, name: SecretName): Iterable<SecretMatch> {
  const leaves = [...leavesFrom(flat, opening + 1)];
  const isSchema = leaves.some(
    ({ path: [key = ''], text }) => SCHEMA_KEYWORD.test(key) || (key === 'type' && SCHEMA_TYPE.test(text)),
  );
  const isCookieList = /cookies$/i.test(name.text) && !isSchema;
  const hasPairs = leaves.some(({ path }) => path[0] === 'value');
  const isTuple = flat.text[opening] === '(';
  const isListOfSecrets =
    flat.text[opening] === '[' &&
    name.confidence === 'certain' &&
    !IN_DEPENDENCIES.test(flat.text.slice(Math.max(0, opening - MAX_LOOKBEHIND), opening));
  const isSecret = (leaf: Leaf): boolean => {
    const { path, text } = leaf;
    const [key, lastKey] = [path[0], path.at(-1)];
    if (isSchema) return path.length === 1 && SAMPLE_KEYWORD.test(path.join()) && isSecretUnder(name, text);
    if (isCookieList) return hasPairs ? key === 'value' : path.length === 1 && leaf.isQuoted;
    // As in `auth=("user", "password")`.
    if (isTuple) return leaves.length <= 2 && leaf === leaves.at(-1) && leaf.isQuoted;
    if (key !== undefined && lastKey !== undefined) {
      return VALUE_KEY.test(key) ? isSecretUnder(name, text) : !NO_SECRET_KEY.test(lastKey) && looksLikeKey(text);
    }
    if (isListOfSecrets && leaf.isQuoted && !isProse(text)) return true;
    return isSecretUnder(name, text) && (looksRandom(text) || text.includes('='));
  };
  for (const leaf of leaves.filter(isSecret)) {
    const isCookie = isCookieList && leaf.path.length > 0;
    for (const hit of secretsInValue(flat.raw, leaf, isCookie ? 'cookie value' : name.text)) {
      yield isCookie || isSchema ? { ...hit, isAmbiguous: true } : hit;
    }
  }
}

const LABEL = /["']?\b(name|key|header|label|field|element|selector)["']? ?[:=] ?(?:["'][^"'\n]{0,40})?$/i;
const END_OF_LABEL = /(?: (?:input|field|text ?box))*["'\r\n]/iy;

/**
 * The value of a record that has a secret's name as its label: `{"name": "api-key", "value": "…"}` in HAR files,
 * traces and manifests, and what a browser tool types into a field. `start` and `end` are the name's flat offsets.
 */
export function* secretsInPair(flat: UnescapedText, { start, end }: Range, name: SecretName): Iterable<SecretMatch> {
  const before = flat.text.slice(Math.max(0, start - MAX_LOOKBEHIND), start);
  const label = matchAt(END_OF_LABEL, flat.text, end) && LABEL.exec(before.slice(-64));
  if (!label?.[1]) return;
  const labelKey = label[1].toLowerCase();
  const written = flat.rawRange(start, end);
  const membersFrom = (from: number): Leaf[] => {
    const leaves: Leaf[] = [];
    for (const leaf of leavesFrom(flat, from)) {
      const isAnotherLabel = leaf.path[0] === labelKey && (leaf.end < written.end || leaf.start > written.start);
      if (isAnotherLabel || leaves.push(leaf) === MAX_PAIR_MEMBERS) break;
    }
    return leaves.some(({ path }) => path[0] === labelKey) ? leaves : [];
  };
  const bracket = before.lastIndexOf('{');
  const members = bracket === -1 ? [] : membersFrom(start - before.length + bracket + 1);
  const isField = /field|element|selector/.test(labelKey);
  for (const leaf of members.length > 0 ? members : membersFrom(start - label[0].length)) {
    const isValue = /^value(?:,\w+value)?$/.test(leaf.path.join()) || (isField && leaf.path.join() === 'text');
    if (isValue && isSecretUnder(name, leaf.text)) yield* secretsInValue(flat.raw, leaf, name.text);
  }
}
