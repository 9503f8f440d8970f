import { isObject } from '../../json/value';

const WIRE_KEY =
  /^(?:id|uuid|name|model|blob|bytes|encrypted_content|obfuscation|(?:next)?cursor|progressToken)$|(?:call|use|item|response|request|message|trace|span|run|parent|leaf|task|thread|conversation|session|event|agent)[_.]?(?:uu)?id$|(?:signature|fingerprint)$/i;
/** An object under one of these keys is the user's data, so its ids are not those of the wire. */
const USER_DATA_KEY = /^(?:arguments|args|input|structuredContent|toolUseResult|env|headers)$/;
const MAX_ID_LENGTH = 200;

/** Protocol words and default passwords. */
const COMMON_WORD =
  /^(?:type|name|text|tools?|user|role|content|function|arguments|input|output|result|error|messages?|model|system|assistant|properties|items|enum|default|data|value|index|delta|params|method|schema|description|format|pattern|event|stop|title|password|secret|token|cookies?|admin|root|guest|test(?:ing)?|demo|example|local(?:host)?|development|production|postgres|mysql|mongo(?:db)?|redis|elastic|docker)$/i;

/** The texts that the traffic itself uses, and that are therefore not secrets wherever they appear. */
export class Vocabulary {
  /** Ids, signatures and media. They look random, but the protocol needs them. */
  readonly wireValues = new Set<string>();
  private readonly schemaWords = new Set<unknown>();

  addFrom(value: unknown): void {
    if (Array.isArray(value)) for (const item of value) this.addFrom(item);
    if (!isObject(value)) return;
    for (const key in value) {
      const member = value[key];
      if (typeof member === 'string') {
        if (key === 'data' ? isMedia(value) : member.length >= 8 && WIRE_KEY.test(key)) this.addWireValue(member);
      } else if (key === 'enum' && Array.isArray(member)) {
        for (const word of member) this.schemaWords.add(word);
      } else if (Array.isArray(member) || !USER_DATA_KEY.test(key)) {
        if (key === 'properties' && isObject(member)) for (const word in member) this.schemaWords.add(word);
        this.addFrom(member);
      }
    }
  }

  /** A password that is an ordinary word is masked only where it is a password. */
  isOrdinaryWord(text: string): boolean {
    return /^[A-Za-z][a-z_-]*$/.test(text) && (COMMON_WORD.test(text) || this.schemaWords.has(text));
  }

  private addWireValue(text: string): void {
    this.wireValues.add(text);
    if (text.length > MAX_ID_LENGTH || !/[^\w-]|__/.test(text)) return;
    for (const part of text.split(/[^\w-]|__/)) this.wireValues.add(part);
  }
}

const isMedia = (block: object): boolean =>
  ['mimeType', 'mime_type', 'media_type', 'mediaType', 'format', 'type'].some((key) => key in block);
