import { copyOfSlice } from '../long-text';
import { countKeys } from './irregularities';
import { isSyntaxError, scan, type ReadTools, type Scan } from './scan';
import { CLOSE_ARRAY, COMMA, OPEN_OBJECT, skipSpace } from './tokens';
import { isContainer, type Json, type JsonObject } from './value';

// Requests repeat their tool definitions, which are often more than half of a log. Each distinct text is parsed once,
// and the documents share its value. That also lets later comparisons stop at `===`.

/** Long enough to include a definition's name. */
const KEY_LENGTH = 128;
const MAX_CACHED_CHARACTERS = 2_000_000;
/** Leaving the list out copies the rest of the document. A list smaller than this fraction saves no time. */
const MIN_LIST_SHARE = 0.05;
/** It parses as `Infinity`, which cannot otherwise be in a document that has no wide number. */
const PLACEHOLDER = '1e999';

interface Definition {
  text: string;
  value: Json;
  depth: number;
  /** The number of the last list that contained it. */
  list: number;
}

/** By the start of their text. */
const definitions = new Map<string, Definition>();
let cachedCharacters = 0;
let listCount = 0;

/** Undefined unless the object is valid JSON with no wide number and no duplicate key. */
function parseDefinition(text: string, start: number): Definition | undefined {
  const scanned = scan(text, start);
  if (isSyntaxError(scanned) || scanned.hasWideNumber || scanned.end - start > MAX_CACHED_CHARACTERS) return undefined;
  const copy = copyOfSlice(text, start, Math.max(scanned.end, start + KEY_LENGTH));
  const own = copy.slice(0, scanned.end - start);
  const definition = { text: own, value: JSON.parse(own) as Json, depth: scanned.depth, list: 0 };
  if (countKeys(definition.value) !== scanned.keyCount) return undefined;
  if ((cachedCharacters += copy.length) > MAX_CACHED_CHARACTERS) {
    definitions.clear();
    cachedCharacters = copy.length;
  }
  definitions.set(copy.slice(0, KEY_LENGTH), definition);
  return definition;
}

function readDefinition(text: string, start: number): Definition | undefined {
  const known = definitions.get(text.slice(start, start + KEY_LENGTH));
  // One document never has the same value twice, because a value also identifies its place.
  const isSame = known && known.list !== listCount && text.slice(start, start + known.text.length) === known.text;
  return isSame ? known : parseDefinition(text, start);
}

/** Reads only a list of objects. Throws if `JSON.parse` does. */
export const readToolList: ReadTools = (text, start) => {
  const items: Json[] = [];
  listCount++;
  for (let at = start, depth = 0; ;) {
    at = skipSpace(text, at + 1);
    const definition = text.charCodeAt(at) === OPEN_OBJECT ? readDefinition(text, at) : undefined;
    if (!definition) return undefined;
    definition.list = listCount;
    items.push(definition.value);
    depth = Math.max(depth, definition.depth + 1);
    at = skipSpace(text, at + definition.text.length);
    if (text.charCodeAt(at) === CLOSE_ARRAY) return { items, end: at + 1, depth };
    if (text.charCodeAt(at) !== COMMA) return undefined;
  }
};

function replacePlaceholder(value: Json | undefined, items: Json[]): boolean {
  if (!isContainer(value)) return false;
  const holder = value as JsonObject;
  if (holder.tools !== Infinity) return Object.values(holder).some((member) => replacePlaceholder(member, items));
  holder.tools = items;
  return true;
}

/** Parses a document whose `tools` were already read. Undefined if it must be parsed in full. */
export function parseAroundTools(text: string, { tools, hasWideNumber, keyCount }: Scan): Json | undefined {
  if (!tools || hasWideNumber || tools.end - tools.start < MIN_LIST_SHARE * text.length) return undefined;
  const value = JSON.parse(text.slice(0, tools.start) + PLACEHOLDER + text.slice(tools.end)) as Json;
  return countKeys(value) === keyCount && replacePlaceholder(value, tools.items) ? value : undefined;
}
