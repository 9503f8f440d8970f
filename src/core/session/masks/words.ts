/** How a secret's name ends. `tokens` is not here: it counts them. */
export const NAME_ENDINGS =
  'pass(?:words?|wd|phrase|code)?|pwd|secrets?|token|keys?|auth(?:orization|entication)?|credentials?|cookies?|sig(?:nature)?|bearer|jwt';

const CERTAIN =
  /(?:pass(?:words?|wd|phrase|code)|secrets?|(?:api|access|secret|private|account|subscription|master|signing|encryption|license|admin|auth|client|app) ?keys?|(?:access|refresh|auth|authorization|api|bearer|id|session|security|private|bot|oauth|secret) ?token|authorization|cookies?|\w (?:pwd|pass))$/;
const PROBABLE = /(?:token|(?:^| )(?:pass|pwd|auth|authentication|credentials?|bearer|jwt))$/;
/** These mark a place in a list, a model's vocabulary or a row, and give access to nothing. */
const HARMLESS =
  /(?:^| )(?:page|next|prev|previous|pagination|continuation|cursor|progress|sync|resume|resumption|cancellation|idempotency|eos|bos|pad|stop|max|first|last|public|primary|foreign|partition|sort|cache|object|issue|project) ?(?:token|key|pass)$/;

const PLACEHOLDER =
  /^(?:[\s*.•…_|>-]*|[x*.•]{3,}|null|none|nil|undefined|true|false|str|string|number|integer|boolean|required|optional|empty|not[_-]?(?:given|needed)|\[?(?:redacted|filtered|hidden|object|array)\]?|masked_\d+|9990{3,6}\d{1,4}|your[_ -][a-z_ -]+|<[a-z_ .-]+>|\$\{[\w:.-]+\}|\{\{? ?[a-z_.]+ ?\}\}?)$/i;

/** Words that JSON Schema and the wires are made of. A password that is one is masked only where it is a password. */
const VOCABULARY =
  /^(?:type|name|text|tools?|user|role|content|function|arguments|input|output|result|error|messages?|model|system|assistant|properties|items|enum|default|data|value|index|delta|params|method|schema|description|format|pattern|event|stop|title|password|secret|token|cookies?)$/;

/** How sure it is that a value under a name is a secret: `probable` ones must also look like one. */
export type Secrecy = 'certain' | 'probable';

export function secrecyOf(name: string, isInQuery = false): Secrecy | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_.-]+/g, ' ')
    .trim()
    .toLowerCase();
  if (HARMLESS.test(words) || /^(?:OLD)?PWD$/.test(name)) return undefined;
  if (CERTAIN.test(words) || /^[A-Z\d_]+_TOKEN$/.test(name)) return 'certain';
  if (isInQuery && /^(?:token|pass|pwd)$/.test(words)) return 'certain';
  const isKeyLike = /^[A-Z\d_]+_KEY$|^[xX]-.*-[kK]ey$/.test(name);
  return isKeyLike || PROBABLE.test(words) || (isInQuery && /(?:^| )(?:key|sig|signature)$/.test(words))
    ? 'probable'
    : undefined;
}

/** Stands where a secret would: a variable, a type, a hint, or a mask from an earlier sharing. */
export const isPlaceholder = (value: string): boolean =>
  value.length <= 64 && (PLACEHOLDER.test(value) || /^\$[A-Z_]{3,}$/.test(value));

/** Unlike a word of prose: it mixes letters with digits, or changes case midway, or is very long. */
export const looksRandom = (value: string): boolean =>
  value.length >= 6 && !/\s/.test(value) && (/\d|[a-z][A-Z]|[!#$%*+@^]./.test(value) || value.length >= 16);

export const isVocabulary = (value: string): boolean => VOCABULARY.test(value);
