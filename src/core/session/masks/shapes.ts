import type { Range } from '../../json/passage';
import type { UnescapedText } from './unescaped-text';
import { isPlaceholder, looksLikeKey, looksRandom } from './words';

/** A secret in a text as it is written. */
export interface SecretMatch extends Range {
  /** What it is, for people: "GitHub token", "password". */
  kind: string;
  /** Its place makes it a secret but it may be any word, so a short one is not looked for elsewhere. */
  isAmbiguous?: boolean;
}

/**
 * Keys that are known by their look. The first that fits names the key. None may have a capturing group, or a count
 * with no upper bound, which overflows the stack on a long word.
 */
const KEYS: [kind: string, shape: RegExp][] = [
  ['Anthropic key', /sk-ant-[\w-]{16,9999}/],
  ['OpenRouter key', /sk-or-[\w-]{16,9999}/],
  ['API key', /sk-[\w-]{16,9999}/],
  ['Stripe key', /(?:[sr]k_(?:live|test)|whsec)_\w{12,9999}/],
  ['Google key', /AIza[\w-]{30,9999}|ya29\.[\w.-]{20,9999}|GOCSPX-[\w-]{20,9999}/],
  ['AWS key', /A[KS]IA[A-Z\d]{16}\b|ABSK[A-Za-z\d+/]{40,9999}={0,2}|bedrock-api-key-[\w+/]{20,9999}={0,2}/],
  ['GitHub token', /gh[pousr]_[A-Za-z\d]{20,9999}|github_pat_\w{20,9999}/],
  ['GitLab token', /gl(?:pat|rt|dt|ptt)-[\w-]{16,9999}/],
  ['Slack token', /(?:xox[a-z]|xapp)-[\w-]{10,9999}/],
  ['Hugging Face token', /hf_[A-Za-z\d]{24,9999}/],
  ['SendGrid key', /SG\.[\w-]{16,64}\.[\w-]{16,9999}/],
  ['JWT', /eyJ[\w-]{6,9999}\.[\w-]*\.[\w-]*(?:\.[\w-]+\.[\w-]+)?/],
  ['API key', /(?:gsk|r8|npm|sk|ntn|secret|lin_api|shp(?:at|ss|ca)|do[opr]_v1|sbp|fw|pcsk|figd)_[A-Za-z\d]{24}\w*/],
  [
    'API key',
    /(?:xai|pplx|csk|(?<![_-])key)-[A-Za-z\d]{24,9999}|(?:nvapi|tvly|pypi)-[\w-]{24,9999}|(?:dapi|fc-)[a-f\d]{32}|SK[a-f\d]{32}\b/,
  ],
  ['API key', /(?:lsv2_(?:pt|sk)|sb_secret|sntry[su]|tgp_v1)_[\w-]{20,9999}|hvs\.[\w-]{24,9999}|ATATT3[\w=-]{24,9999}/],
];

// A key starts a word, or follows a short prefix. That also keeps a failed match from being tried all along a word.
const ANY_KEY = new RegExp(
  String.raw`(?:(?:\b|_)(?<![\w-]{32})|%[0-7][\dA-Fa-f])(?:${KEYS.map(([, { source }]) => `(${source})`).join('|')})`,
  'g',
);

function isUserAndPassword(base64: string): boolean {
  return base64.length % 4 === 0 && /^[!-9;-~]*:[ -~]*$/.test(atob(base64));
}

/** Secrets that are known by what stands before them. The group is the secret. */
const PREFIXED_SECRETS: [kind: string, shape: RegExp, isSecret?: (value: string) => boolean][] = [
  [
    'bearer token',
    /\bbearer(?: {1,4}|%20)([\w.~+/|-]{6,9999}=*)/dgi,
    (value) => looksRandom(value) && !/^[a-z_]+=$/.test(value),
  ],
  ['basic credentials', /\bBasic ([A-Za-z\d+/]{8,9999}={0,2})/dg, isUserAndPassword],
  ['password in a URL', /:\/\/[^\s:/?#"'<>[]{0,256}:(?!\d*[/?])([^\s/"<>\\]{1,1024}|[^\s"<>\\@]{1,256})@[\w[]/dg],
  ['password', /:([^\s:"'\\]{1,256})@tcp\(/dg],
  ['token in a URL', /:\/\/([\w.~%-]{16,1024}):?@/dg, looksRandom],
  ['webhook', /(?:hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16,9999})/dg],
  // Hosted MCP servers often take their key as a part of the address.
  [
    'token in a URL',
    /:\/\/[\w.:-]{1,256}(?:\/[\w.-]{1,19}){0,8}\/([\w=%-]{20,1024})(?:\/v\d)?\/(?:mcp|sse|stream|stateless)(?![\w/-])/dg,
    (value) => looksLikeKey(value) || /^[\da-f-]{36}$/i.test(value),
  ],
  ['API key', /(?:alchemy(?:api)?\.\w+|infura\.io|exchangerate-api\.com)\/(?:ws\/)?v\d\/([\w-]{20,256})/dg],
  ['Telegram token', /\/bot(\d{6,12}:[\w-]{30,9999})/dg],
  ['password', /\s(?:-u|--user|--proxy-user)[ =]?["']?(?!\d+:\d+\s)[\w.@+-]{0,256}:([^\s"'\\]+)/dg],
  ['API key', /\s(?:-u|--user)[ =]?["']?([\w.-]{16,256}):["'\s]/dg, looksLikeKey],
  [
    'password',
    /\b(?:(?:mysql\w{0,8}|mariadb)[^\n"]{0,200}? -p|(?:sshpass|(?:docker|podman|az) login)[^\n"]{0,200}? -p )["']?([^\s"'\\-][^\s"'\\]*)/dg,
  ],
  ['password', /\bIDENTIFIED BY '([^\n'"\\]+)'/dgi],
];

const KEY_HEADING = /-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----\s*/g;
const MAX_KEY_LENGTH = 16_384;

function* privateKeys(flat: UnescapedText): Iterable<SecretMatch> {
  const { text } = flat;
  for (const { 0: heading, index } of text.matchAll(KEY_HEADING)) {
    const start = index + heading.length;
    const footer = text.indexOf('-----', start);
    const body = text.slice(start, Math.min(footer === -1 ? Infinity : footer, start + MAX_KEY_LENGTH));
    // Where quotes or log prefixes stand between its lines, each line is masked by itself.
    const isEnded = text.startsWith('-----END', start + body.length);
    const lines = isEnded ? /[\w+/=]{16,}(?:\s+[\w+/=]+)*/g : /^[\w+/=]{16,}(?:\s+[\w+/=]{16,})*/g;
    for (const { 0: line, index: at } of body.matchAll(lines)) {
      yield { kind: 'private key', ...flat.rawRange(start + at, start + at + line.length) };
    }
  }
}

/** The secrets that can be told by their shape, under whatever name they stand. */
export function* shapedSecrets(flat: UnescapedText): Iterable<SecretMatch> {
  for (const match of flat.text.matchAll(ANY_KEY)) {
    const group = match.findLastIndex((text) => text !== undefined);
    const [key, end] = [match[group]!, match.index + match[0].length];
    const isPhrase = /^[a-z]+(?:-[a-z]{1,14}){3,}$/.test(key.slice(0, 200));
    if (!isPhrase) yield { kind: KEYS[group - 1]![0], ...flat.rawRange(end - key.length, end) };
  }
  for (const [kind, shape, isSecret] of PREFIXED_SECRETS) {
    for (const { 1: value, indices } of flat.text.matchAll(shape)) {
      if (!value || !indices?.[1] || isPlaceholder(value) || isSecret?.(value) === false) continue;
      const [start, end] = indices[1];
      yield { kind, ...flat.rawRange(start, kind === 'bearer token' && value.endsWith('.') ? end - 1 : end) };
    }
  }
  yield* privateKeys(flat);
}
