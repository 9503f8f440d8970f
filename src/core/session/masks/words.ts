const PLACEHOLDER =
  /^(?:[\s*.•…_|>-]*|[x*.•]{3,}|null|none|nil|undefined|true|false|yes|no|[01]|(?:en|dis)abled|same-origin|oauth2?|bearer|basic|str|string|number|int|integer|bool|boolean|any|required|optional|empty|not[_-]?(?:given|needed)|\[?(?:redacted|filtered|hidden|object|array)\]?|masked_\d+|9990{3,6}\d{1,4}|your[_ -][a-z_ -]+|<[a-z_ .-]+>|\$\{[\w.]+\}|\$?\{\{? ?[a-z_.]+ ?\}\}?)$/i;

/** Stands where a secret would: a variable, a type, a hint, or a mask from an earlier sharing. */
export const isPlaceholder = (value: string): boolean =>
  value.length <= 64 && (PLACEHOLDER.test(value) || /^\$[A-Z_]{3,}$/.test(value));

/** Identifiers, versions, quantities, addresses and the names of algorithms mix letters with digits too. */
const NOT_A_PASSWORD =
  /^(?:[a-z\d]+(?:[_.-][a-z\d]+)+|[A-Z\d]+(?:[_-][A-Z\d]+)+|\d[\d.:TZ+-]*[a-z]{0,7}|[\w.+-]+@[\w-]+\.[a-z.]+|\$\w+)$|^(?:sha|base|oauth|utf|aes|rsa|argon|pbkdf|ed|[her]s|[a-z]*int|float|address|line|pass[a-z]*)-?\d{1,5}$|[/=]|MASKED_/;

/** Whether a word is a likely password when a secret's name is near it. */
export const looksLikePassword = (word: string): boolean =>
  word.length >= 6 &&
  /[a-z]/i.test(word) &&
  /\d|\w[!#$%*@^]/.test(word) &&
  !/\s/.test(word) &&
  !NOT_A_PASSWORD.test(word);

/** Addresses, package versions, cell references, issue numbers, variables, and types such as `Float64`. */
const NAME_WITH_SYMBOLS =
  /@[\w-]+\.[a-z]|@\d+\.\d|\.\w+#|[.-]\*$|!\$?[A-Z]+\$?\d+$|^[a-z\d]*[_.@#&-][a-z\d_.@#&-]*$|^[$@#&*.-]+[\w.-]*$|^[A-Za-z]+(?:16|32|64|128|256|512)$|MASKED_/;

/** Whether a word has the form that password rules ask for, so that it is a secret even with no name near it. */
export function isTypicalPassword(word: string): boolean {
  if (word.length < 8 || !/\d/.test(word) || !/[a-z]{2}/.test(word) || NAME_WITH_SYMBOLS.test(word)) return false;
  return (
    /[!@#$%^&*(]|^[A-Za-z]+\d[a-z]+\d[a-z]/.test(word) || (word.length > 8 && /^(?:[A-Z][a-z]{2,})+\d{2,}$/.test(word))
  );
}

/** Unlike a passphrase: it describes a password or finds fault with one, as docstrings and validators do. */
export const isProse = (value: string): boolean =>
  /\s/.test(value) &&
  /\b(?:the|your|this|to|for|of|is|not|must|should|cannot|too|required|optional|invalid|missing|str|string|pass(?:word|phrase))\b|\.$/i.test(
    value,
  );

const COMMON_ENDING = /(?:ed|ing|ion|ment|ity|ly|[ai]ble|ive|[ae]nce|ous|al|ory|ator|ate|ize|ify|[^s]s)$/;
const COMMON_AFTER_NAME =
  /^(?:(?:in)?(?:valid|correct)|wrong|weak|strong|strength|(?:un|re)?set|unknown|error|found|here|first|again|ok|empty|field|policy|mismatch|recovery|database|manager|parameter|property|attribute|continue|complete|provider|endpoint|override|username|password|\w*(?:thing|where|self|wise))$/i;

/** A word that prose has after a secret's name, as in "the password is wrong" and "password authentication". */
export const isOrdinary = (word: string): boolean =>
  COMMON_AFTER_NAME.test(word) || (/^[A-Z]?[a-z]{1,14}$/.test(word) && COMMON_ENDING.test(word));

/** A word that is too long and too rare to be the prose or the code around a secret's name. */
export const isUnusual = (word: string): boolean =>
  /^[A-Z]?[a-z]{8,}$|^[a-z\d]+(?:-[a-z\d]+){2,}$/.test(word) && !isOrdinary(word);

/** An unquoted value that is an expression: `os.environ["A"]`, `read_key()`, `self.token`, `db_password`. */
export const isCode = (value: string): boolean =>
  /^(?:[a-z_][a-zA-Z_.]*[([]|[A-Z][a-zA-Z_.:]*(?:\([)']|[([]$|\[[a-z]+\]$)|\$[({]|(?:os|process|self|this|config|settings|env|args|req|var)\.|(?:await|new|lambda)$)/.test(
    value,
  ) ||
  /^(?:[\w$.]*[_.$](?:pass(?:word|wd)?|pwd?|secret|token|key|input|value)|[A-Z_]+_(?:PASSWORD|SECRET|TOKEN|KEY)|[a-z][a-zA-Z]*(?:Password|Secret|Token|Key))$/.test(
    value,
  );
