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
  word.length >= 6 && /[a-z]/i.test(word) && /\d|\w[!#$%*@^]/.test(word) && !/\s/.test(word) && !NOT_A_PASSWORD.test(word);

/** Unlike a passphrase: it describes a password or finds fault with one, as docstrings and validators do. */
export const isProse = (value: string): boolean =>
  /\s/.test(value) &&
  /\b(?:the|your|this|to|for|of|is|not|must|should|cannot|too|required|optional|invalid|missing|str|string|pass(?:word|phrase))\b|\.$/i.test(
    value,
  );

/** Words that say what state a secret is in, as in "the password is wrong". */
export const isStatus = (word: string): boolean =>
  /^(?:[a-z]+(?:ed|ing)|(?:in)?(?:valid|correct)|wrong|weak|strong|(?:un|re)?set|unknown|error|found|here|first|again|ok)$/i.test(word);

/** An unquoted value that is an expression: `os.environ["A"]`, `read_key()`, `self.token`, `db_password`. */
export const isCode = (value: string): boolean =>
  /^(?:[a-z_][a-zA-Z_.]*[([]|[A-Z][a-zA-Z_.]*(?:\(\)|[([]$|\[[a-z]+\]$)|\$[({]|(?:os|process|self|this|config|settings|env|args|req|var)\.|(?:await|new|lambda)$)/.test(value) ||
  /^(?:[\w$.]*[_.$](?:pass(?:word|wd)?|pwd?|secret|token|key|input|value)|[A-Z_]+_(?:PASSWORD|SECRET|TOKEN|KEY)|[a-z][a-zA-Z]*(?:Password|Secret|Token|Key))$/.test(value);
