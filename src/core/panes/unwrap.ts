import { JsonDocument } from '../json/document';
import { JsonNode } from '../json/node';
import { impliedPassage, join, slice, type Passage, type Span } from '../json/passage';
import { isSyntaxError } from '../json/scan';
import { skipSpace } from '../json/tokens';
import { readLiteral } from '../read/literal';
import { contentBeforeCut, type CutString } from './cut-string';
import { findInText } from './find-in-text';

/** The JSON in a pasted text, after the quoting around it is removed. */
export interface UnwrappedSlot {
  /** None when the text is blank, or when it cannot be read. */
  roots: JsonNode[];
  /** What was removed, outermost first: "a quoted string". */
  wrappers: string[];
  /** "JSON", "Python" and so on. */
  syntax: string;
  /** The part that is not JSON. There are still `roots` if it could be read as a literal. */
  invalidPart?: Passage;
  /** Set if `invalidPart` ends inside a string that contains JSON. */
  cutString?: CutString;
  skipped?: Span[];
}

const KEY = /^"[^"\\\n]{1,200}"\s*:/;
const ARGUMENTS_KEY = /^(["']?)arguments\1\s*[:=]\s*/;
const ESCAPED = /^[{[](?:[\s{[]|\\+[nrt]){0,200}\\+"|^\[[^"]{0,200}\\"/;
/** A string that starts like this is meant to contain JSON, so invalid JSON in it is an error. */
const MEANT_AS_JSON = /^\s*(?:\{\s*\\*["']|\[\s*(?:\{\s*)?\\*["']|```json)/;

/** Without the white space, and the BOM, at either end. */
export function trimPassage(passage: Passage): Passage {
  const start = passage.text.length - passage.text.trimStart().length;
  return slice(passage, start, Math.max(start, passage.text.trimEnd().length));
}

function withoutComma(passage: Passage): Passage {
  return passage.text.endsWith(',') ? trimPassage(slice(passage, 0, passage.text.length - 1)) : passage;
}

function surround(opener: string, passage: Passage, closer = ''): Passage {
  const at = (text: string, offset: number): Passage =>
    impliedPassage(text, { span: () => passage.span(offset, offset) });
  return join([at(opener, 0), passage, ...(closer ? [at(closer, passage.text.length)] : [])]);
}

function enclosed(opener: string, passage: Passage, closer: string): JsonNode | undefined {
  const node = JsonNode.parse(surround(opener, passage, closer));
  return isSyntaxError(node) ? undefined : node;
}

export function readCutString(passage: Passage): CutString | undefined {
  const key = ARGUMENTS_KEY.exec(passage.text)?.[0] ?? '';
  const content = contentBeforeCut(ESCAPED.test(passage.text) ? surround('"', passage) : slice(passage, key.length));
  return content && (key || /^\s*[{["]/.test(content.text)) ? { key, content } : undefined;
}

/** Members that were copied without their `{` and are also cut off. The brace is added, so that the cut is reported. */
function cutMembers(passage: Passage): Passage | undefined {
  const opened = surround('{', passage);
  const parsed = KEY.test(passage.text) && JsonNode.parse(opened);
  return parsed && isSyntaxError(parsed) && parsed.kind === 'truncated' ? opened : undefined;
}

/** The value of an `"arguments": …` pair that was copied out of a response. */
export function readArgumentsPair(passage: Passage): JsonNode | undefined {
  const key = ARGUMENTS_KEY.exec(passage.text);
  if (!key) return undefined;
  const value = withoutComma(slice(passage, key[0].length));
  const node = JsonNode.parse(value);
  return isSyntaxError(node) ? readLiteral(value)?.node : node;
}

/** Every document of a text, or else the first that is broken. */
function documentsIn(passage: Passage): JsonNode[] | Passage {
  const { text } = passage;
  const roots: JsonNode[] = [];
  for (let at = 0; at < text.length;) {
    const document = JsonDocument.at(passage, at);
    if (isSyntaxError(document)) {
      if (text[at] !== '{' && text[at] !== '[') return passage;
      const nextRecord = /[^\s,:[]\r?\n+\{/g;
      nextRecord.lastIndex = at;
      const end = text[at] === '{' ? nextRecord.exec(text)?.index : undefined;
      return slice(passage, at, end === undefined ? text.length : end + 1);
    }
    roots.push(JsonNode.root(document));
    const end = at + document.passage.text.length;
    at = skipSpace(text, end);
    if (at === end && at < text.length && !/[}\]]/.test(text.charAt(end - 1))) return passage;
  }
  return roots;
}

function fromNode(node: JsonNode, wrappers: string[], syntax = 'JSON'): UnwrappedSlot {
  const content = node.content();
  if (content && /^\s*[{["`]/.test(content.text)) {
    const inner = unwrapSlot(content, [...wrappers, 'a quoted string']);
    const isJson = !inner.invalidPart && !inner.skipped && inner.roots.some(({ value }) => typeof value === 'object');
    if (isJson || MEANT_AS_JSON.test(content.text)) return inner;
  }
  return { roots: [node], wrappers, syntax };
}

/** Reads JSON however it was copied: quoted, escaped, cut out of its object, one to a line, or printed by a program. */
export function unwrapSlot(input: Passage, wrappers: string[] = []): UnwrappedSlot {
  const passage = trimPassage(input);
  const { text } = passage;
  const read = documentsIn(passage);
  if (Array.isArray(read))
    return read[0] && read.length === 1 ? fromNode(read[0], wrappers) : { roots: read, wrappers, syntax: 'JSON' };

  const listed = text.endsWith(',') && JsonNode.parse(withoutComma(passage));
  if (listed && !isSyntaxError(listed)) return fromNode(listed, wrappers);
  const pair = readArgumentsPair(passage);
  if (pair) return fromNode(pair, [...wrappers, 'an arguments pair']);
  const members = KEY.test(text) && enclosed('{', withoutComma(passage), '}');
  if (members) return { roots: [members], wrappers: [...wrappers, 'members with no braces'], syntax: 'JSON' };
  const escaped = ESCAPED.test(text) && enclosed('"', passage, '"')?.content();
  if (escaped) return unwrapSlot(escaped, [...wrappers, 'escaped text']);

  const literal = readLiteral(passage);
  if (literal) {
    const inner = fromNode(literal.node, wrappers, literal.syntax);
    return inner.roots[0] === literal.node ? { ...inner, invalidPart: passage } : inner;
  }
  const cutString = readCutString(passage);
  if (cutString) return { roots: [], wrappers, syntax: 'JSON', invalidPart: passage, cutString };
  return {
    wrappers,
    ...(findInText(passage) ?? { roots: [], syntax: 'JSON', invalidPart: cutMembers(passage) ?? read }),
  };
}
