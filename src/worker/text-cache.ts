/** The text of one editor. It is the same object until the text changes, so what is derived from it can be cached. */
export interface CachedText {
  readonly cachedText: string;
}

/** Stands for such a text among a question's arguments. `text` comes only when it has changed. */
export interface TextReference {
  textSlot: string;
  text?: string;
}

const held = new Map<string, CachedText>();

export function isTextReference(value: unknown): value is TextReference {
  return typeof value === 'object' && value !== null && 'textSlot' in value;
}

export function textOf({ textSlot, text }: TextReference): CachedText {
  if (text !== undefined) held.set(textSlot, { cachedText: text });
  return held.get(textSlot)!;
}
