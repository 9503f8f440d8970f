/** What may follow the telling part of a name, as in `password2` and `API_KEY_PROD`. */
const QUALIFIER =
  '(?:\\d\\d?|value|string|hash|confirm(?:ation)?|repeat|b64|base(?:64)?|pem|prod(?:uction)?|dev|staging|test|new|old)';
const QUALIFIED = new RegExp(`(?<=.) ?${QUALIFIER}$`);
const IN_CJK = 'パスワード|暗証番号|トークン|APIキー|密码|密碼|密钥|비밀번호';

/** How a secret's name ends. */
export const NAME_ENDINGS = `(?:pass(?:words?|wd|phrase)?|pwd?|secrets?|tokens?|keys?|auth(?:orization|entication)?|credentials?|cookies?|sig(?:nature)?|bearer|jwt|pin|otp|cv[vc]|codes?|pat|appid|session[_-]?id|mnemonic|phrase|${IN_CJK})(?:[_-]?${QUALIFIER})?`;

/**
 * How much a name says. Under a `certain` one any value is a secret, under a `probable` one any but a short word,
 * under a `code` a row of digits, and under a `possible` one only what looks like a key.
 */
type Confidence = 'certain' | 'probable' | 'code' | 'possible';

/** By the name's words, in lower case. The first that fits counts. */
const NAME_RULES: [Confidence | undefined, RegExp][] = [
  // These mark a place in a list, a model's vocabulary or a row, and give access to nothing.
  [
    undefined,
    /(?:^| )(?:page|next|prev|previous|pagination|continuation|cursor|progress|sync|resume|resumption|cancellation|idempotency|eos|bos|pad|stop|max|first|last|per|input|output|unexpected|public|primary|foreign|partition|sort|cache|object|issue|project|boarding) ?(?:token|key|pass)s?$/,
  ],
  [
    'certain',
    /(?:pass(?:words?|wd|phrase|code)|secrets?|(?:api|access|secret|private|account|subscription|master|signing|encryption|license|admin|auth|client|app) ?keys?|(?:access|refresh|auth|authorization|api|bearer|id|session|security|private|bot|oauth|secret) ?token|authorization|\w (?:pwd?|pass)|(?:seed|recovery|mnemonic) phrase|mnemonic|パスワード|密码|密碼|비밀번호)$/,
  ],
  [
    'code',
    /(?:(?:^| )(?:pin|[th]?otp|cv[vc]|(?:pin|otp|mfa|verification|recovery|backup|security|access|auth|authorization) codes?)|暗証番号)$/,
  ],
  [
    'probable',
    /(?:token|cookies?|(?:^| )(?:pass|pwd?|auth|authentication|credentials?|bearer|jwt|mcp session id)|トークン|キー|密钥)$/,
  ],
  ['possible', /(?:^| )(?:keys?|tokens|pat|appid)$/],
];
const QUERY_NAME_RULES: typeof NAME_RULES = [
  ['certain', /^(?:token|pass|pwd)$/],
  ['probable', /^(?:key|session ?id)$|(?:^| )(?:sig|signature)$/],
  ['possible', /^code$/],
];

const PLACEHOLDER =
  /^(?:[\s*.•…_|>-]*|[x*.•]{3,}|null|none|nil|undefined|true|false|yes|no|[01]|(?:en|dis)abled|same-origin|oauth2?|str|string|number|integer|boolean|required|optional|empty|not[_-]?(?:given|needed)|\[?(?:redacted|filtered|hidden|object|array)\]?|masked_\d+|9990{3,6}\d{1,4}|your[_ -][a-z_ -]+|<[a-z_ .-]+>|\$\{[\w:.-]+\}|\{\{? ?[a-z_.]+ ?\}\}?)$/i;

/** Words that JSON Schema and the wires are made of. A password that is one is masked only where it is a password. */
const COMMON_KEYWORD =
  /^(?:type|name|text|tools?|user|role|content|function|arguments|input|output|result|error|messages?|model|system|assistant|properties|items|enum|default|data|value|index|delta|params|method|schema|description|format|pattern|event|stop|title|password|secret|token|cookies?)$/;

export interface SecretName {
  /** Without the dashes of a flag. */
  text: string;
  confidence: Confidence;
  isFlag: boolean;
}

/** Undefined unless the name is a secret's. `before` is the text that leads up to it. */
export function secretName(written: string, before: string): SecretName | undefined {
  const text = written.replace(/^-+/, '');
  const words = ((/\b(?:API|access|secret|unexpected) $/i.exec(before)?.[0] ?? '') + text)
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_.-]+/g, ' ')
    .toLowerCase()
    .replace(QUALIFIED, '');
  if (/^(?:OLD)?PWD$/.test(text)) return undefined;
  const rules = /(?:[?&]|&amp;)$/.test(before) ? [...QUERY_NAME_RULES, ...NAME_RULES] : NAME_RULES;
  let confidence = rules.find(([, shape]) => shape.test(words))?.[0];
  // The names of variables and headers are chosen with more care than those of fields.
  if (confidence === 'probable' && /^[A-Z\d_]+_TOKEN$/.test(text)) confidence = 'certain';
  if (confidence === 'possible' && /^[A-Z\d_]+_KEY$|^[xX]-.*-[kK]ey$/.test(text)) confidence = 'probable';
  return confidence && { text, confidence, isFlag: written.startsWith('--') };
}

export function isSecretUnder({ text, confidence }: SecretName, value: string): boolean {
  if (confidence === 'certain') return true;
  if (confidence === 'code') return /^\d[\d -]{2,}$/.test(value) || (value.length >= 8 && looksRandom(value));
  // A plain `key` is as often the name of a file or of an entry in a store.
  if (confidence === 'possible') return looksLikeKey(value) && !(/^key$/i.test(text) && /[/.:]/.test(value));
  if (/cookies?$/i.test(text) && /^[\w.-]+=/.test(value)) return true;
  // A directory, a price, or the address of a coin.
  if (/^(?:\/[a-z]+(?:\/[\w.-]+)*\/?|\d+\.\d+|0x[\da-fA-F]{40})$/.test(value.slice(0, 200))) return false;
  const rest = value.replace(/^(?:bearer|basic|token) /i, '');
  return looksRandom(rest) || (rest.length >= 8 && !/\s/.test(rest));
}

/** Stands where a secret would: a variable, a type, a hint, or a mask from an earlier sharing. */
export const isPlaceholder = (value: string): boolean =>
  value.length <= 64 && (PLACEHOLDER.test(value) || /^\$[A-Z_]{3,}$/.test(value));

/** Unlike a word of prose: it mixes letters with digits, or changes case midway, or is very long. */
export const looksRandom = (value: string): boolean =>
  value.length >= 6 && !/\s/.test(value) && (/\d|[a-z][A-Z]|[!#$%*+@^]./.test(value) || value.length >= 16);

/** Unlike an identifier or a path too: somewhere it has a long stretch of letters mixed with digits. */
export const looksLikeKey = (value: string): boolean =>
  /^[\w+/=.:~-]{16,}$/.test(value.slice(0, 200)) &&
  (value.slice(0, 200).match(/[A-Za-z\d]{12,}/g) ?? []).some((run) => /\d[A-Za-z]+\d|[a-z][A-Z]{2}/.test(run));

/** Unlike a passphrase: it describes a password or finds fault with one, as docstrings and validators do. */
export const isProse = (value: string): boolean =>
  /\s/.test(value) &&
  /\b(?:the|your|this|to|for|of|is|not|must|should|cannot|too|required|optional|invalid|missing|str|string|pass(?:word|phrase))\b|\.$/i.test(
    value,
  );

export const isCommonKeyword = (value: string): boolean => COMMON_KEYWORD.test(value);
