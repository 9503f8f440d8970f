import { getOrCreate } from '../../collections';
import type { Range } from '../../json/passage';
import { matchAt } from './values';
import { looksLikePassword } from './words';

/** Under a `certain` name any value is a secret, under a `probable` one any but a short word, under a `code` digits. */
type Confidence = 'certain' | 'probable' | 'code';

/** A secret's name, with its flat offsets. */
export interface SecretName extends Range {
  /** Without the dashes of a flag. */
  text: string;
  confidence: Confidence;
  isFlag: boolean;
}

const TRANSLATED = 'kennwort|contrase[ñn]a|senha|wachtwoord|hasło|пароль|パスワード|密码|密碼|비밀번호';
const NAME = new RegExp(
  String.raw`(?:pass|pw|psk|secret|token|key|auth|cred|cookie|sig|bearer|jwt|pin|otp|cv[vc]|code|salt|stringData|session|mnemonic|phrase|${TRANSLATED}|暗証番号|トークン|密钥)(?:[\w-]|\.\w){0,64}`,
  'gi',
);

/** These mark a place in a list, a model's vocabulary or a row, and give access to nothing. */
const NOT_SECRET =
  /\b(?:page|next|prev|previous|pagination|continuation|cursor|progress|sync|resume|resumption|cancellation|eos|bos|pad|stop|max|first|last|per|input|output|unexpected|public|boarding|get|by|(?:en)?com|sur|over|under|tres|low|high|band|multi|second|render) ?(?:token|key|pass)\b/;
/** By the name's words, in lower case. The first that fits counts. */
const NAME_RULES: [Confidence, RegExp][] = [
  [
    'certain',
    new RegExp(
      String.raw`(?:pass(?:words?|wort|wd|phrase|code)|de passe|secrets?|(?:api|access|secret|private|account|subscription|master|signing|encryption|license|admin|auth|client|app) ?keys?|(?:access|refresh|auth|authorization|api|bearer|id|session|security|private|bot|oauth|secret) ?token|authorization(?! code)|(?<!ol)\w ?(?:pwd?|pass)|^string data|(?:seed|recovery) phrase|mnemonic|\bpsk)\b|${TRANSLATED}`,
    ),
  ],
  [
    'code',
    /\b(?:pin|[th]?otp|cv[vc]|(?:pin|otp|mfa|verification|recovery|backup|security|access|auth|authorization) codes?)\b(?! code)|暗証番号/,
  ],
  [
    'probable',
    /(?:token|cookies?|\b(?:pass|pwd?|auth|credentials?|creds|bearer|jwt|salt|mcp session id)|^x .* key)\b|トークン|密钥/,
  ],
];
/** A word after the secret's word that keeps its meaning, as in `password2` and `SecretString`. */
const QUALIFIER = /^(?: (?:\d+|value|string|hash|confirm\w*|repeat|b|base|pem|prod\w*|dev|staging|test|new|old))*$/;
/** With one of these the name is about a secret, as in `token_type` and `PASSWORD_FILE`. */
const METADATA =
  / (?:ids?|names?|user\w*|types?|ur[il]|endpoint|arn|ref|path|file|dir|env|stdin|hint|pattern|policy|at|time\w*|ttl|expir\w+|scopes?|count|usage|limit|len|length|size|method|mode|provider|servers?|enabled|required|error|exception|header|prefix)\b/;

const QUERY_NAME = /^[?&](?:key|sig|session_?id)$/i;

function confidenceOf(name: string): Confidence | undefined {
  const words = name
    .replace(/([a-z])([A-Z\d])|([A-Z])([A-Z][a-z]{2}|\d)/g, '$1$3 $2$4')
    .replace(/[_.-]+/g, ' ')
    .toLowerCase();
  if (NOT_SECRET.test(words)) return undefined;
  // The names of variables are chosen with more care than those of fields.
  const isVariable = /^[A-Z\d]*_[A-Z\d_]+$/.test(name);
  for (const [confidence, pattern] of NAME_RULES) {
    const match = pattern.exec(words);
    const suffix = match && words.slice(match.index + match[0].length);
    if (suffix === null || METADATA.test(suffix)) continue;
    if (isVariable && /token/.test(words)) return 'certain';
    if (isVariable || QUALIFIER.test(suffix) || / (?:key|token|secret|password)$/.test(suffix)) return confidence;
    if (confidence === 'certain') return 'probable';
  }
  return isVariable && name.endsWith('_KEY') ? 'probable' : undefined;
}

/**
 * Reads backwards. A name can start with a separate word, or with the character that marks a URL's parameter,
 * but not with the letter of an escape.
 */
const NAME_START =
  /(?<=((?:(?:API|access|secret|private|unexpected|verification|security|recovery|backup|license) |[?&])?(?:[\w.-](?<!\\[nrt])){0,64}))/iy;

export function* namesIn(text: string): Iterable<SecretName> {
  const known = new Map<string, Confidence | null>();
  for (const { 0: match, index } of text.matchAll(NAME)) {
    const written = (matchAt(NAME_START, text, index)?.[1] ?? '') + match;
    const name = written.replace(/^[-?&.]+/, '');
    const confidence = getOrCreate(
      known,
      written,
      () => confidenceOf(name) ?? (QUERY_NAME.test(written) ? 'probable' : null),
    );
    const end = index + match.length;
    // Test runners write `PASS: name`.
    if (confidence && !text.startsWith('PASS:', end - name.length))
      yield { text: name, confidence, isFlag: /^--?[a-z]/.test(written), start: end - name.length, end };
  }
}

/** Whether a value that surely belongs to this name is a secret. */
export function isSecretUnder({ confidence }: SecretName, value: string): boolean {
  if (confidence === 'certain') return true;
  if (confidence === 'code') return /^\d[\d -]{2,}$/.test(value) || looksLikePassword(value);
  // A path, a URL, a price, or the address of a coin.
  if (/^(?:\/[A-Za-z]+(?:\/|$)|[A-Z]:\\|https?:|\d+\.\d+$|0x[\da-fA-F]{40}$)/.test(value)) return false;
  return looksLikePassword(value) || (value.length >= 8 && !/\s/.test(value));
}
