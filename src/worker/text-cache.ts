/** The text of one editor. The object stays the same until the text changes, so it can be a cache key. */
export interface CachedText {
  readonly cachedText: string;
}

/** Refers to an editor's text in a question's arguments. `text` is set only when it has changed. */
export interface TextReference {
  textSlot: string;
  text?: string;
}

const texts = new Map<string, CachedText>();

export function isTextReference(value: unknown): value is TextReference {
  return typeof value === 'object' && value !== null && 'textSlot' in value;
}

export function textOf({ textSlot, text }: TextReference): CachedText {
  if (text !== undefined) texts.set(textSlot, { cachedText: text });
  return texts.get(textSlot)!;
}
