import { getOrCreate } from '../collections';
import type { JsonDocument } from '../json/document';
import type { JsonNode } from '../json/node';
import type { Payload } from '../json/payload';
import { isContainer, type Json } from '../json/value';
import type { Source } from '../read/types';

/** A decoder writes this character in place of bytes that are not valid in its encoding. */
const REPLACEMENT = '\ufffd';

const ADVICE = 'has bytes that are not UTF-8, shown as \ufffd. Save the file as UTF-8, and check it again.';

function hasReplacement(value: Json): boolean {
  if (typeof value === 'string') return value.includes(REPLACEMENT);
  if (!isContainer(value)) return false;
  if (Array.isArray(value)) return value.some(hasReplacement);
  for (const key in value) if (key.includes(REPLACEMENT) || hasReplacement(value[key] ?? null)) return true;
  return false;
}

/** A long text is searched once, because it can contain the schemas and values of many calls. */
const damageCache = new WeakMap<JsonDocument, boolean>();
const MIN_CACHED_LENGTH = 10_000;

function isDamaged(document: JsonDocument): boolean {
  const { text } = document.passage;
  if (text.length < MIN_CACHED_LENGTH) return text.includes(REPLACEMENT);
  return getOrCreate(damageCache, document, () => text.includes(REPLACEMENT));
}

/** For a diff, in which two values can look equal because both have lost a character. */
export function describeUndecodableSource({ name, text }: Source): string[] {
  return text.includes(REPLACEMENT) ? [`${name} ${ADVICE}`] : [];
}

/** The value is tested first, because locating its text is slow. In the text, `\ufffd` is an ordinary escape. */
function isUndecodable(node: JsonNode): boolean {
  return isDamaged(node.document) && hasReplacement(node.value) && node.text.includes(REPLACEMENT);
}

/** Why a value cannot be validated: different bytes decode to the same character, so a match proves nothing. */
export function describeUndecodableValue({ node }: Payload): string | undefined {
  return node && isUndecodable(node) ? `The value ${ADVICE}` : undefined;
}

/** Why a failed validation may be wrong. Lost characters of the schema cannot affect a value that is only ASCII. */
export function describeUndecodableSchema({ node }: Payload, schema: JsonNode): string | undefined {
  const isAffected = isUndecodable(schema) && /\P{ASCII}/u.test(JSON.stringify(node?.value ?? null));
  return isAffected ? `The schema ${ADVICE}` : undefined;
}
