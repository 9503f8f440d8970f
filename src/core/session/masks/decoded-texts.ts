import { getOrCreate } from '../../collections';
import { FORMATS } from '../../formats';
import { Dispatcher } from '../../formats/dispatch';
import type { ModelReply, ModelRequest } from '../../formats/events';
import type { WireEvent } from '../../formats/wire-event';
import { JsonNode } from '../../json/node';
import { sourcePassage, fullSpan, type Passage, type Range } from '../../json/passage';
import { isSyntaxError } from '../../json/scan';
import { InputError } from '../../limits';
import type { Vocabulary } from './vocabulary';

/** What the readers and the wire formats know about a text. */
export interface DecodedTexts {
  /** Texts that differ from the input: joined from a stream, unwrapped, or with their quotes decoded. */
  rebuilt: Passage[];
  /** The ranges where the input is JSON exactly as written. */
  verbatim: Range[];
  /** The values at the paths that a format declares as credentials. */
  credentials: JsonNode[];
}

const PLAIN_HEADER = /^(?:content-|accept|(?:connection|date|host|keep-alive|server|transfer-encoding|user-agent)$)/i;

function nodesAt(root: JsonNode, path: string): JsonNode[] {
  const descend = (nodes: JsonNode[], key: string): JsonNode[] =>
    nodes.flatMap((node) => (key === '*' ? node.children() : (node.get(key) ?? [])));
  return path.split('/').reduce(descend, [root]);
}

function credentialsIn({ format, node }: ModelRequest): JsonNode[] {
  const paths = FORMATS.find(({ id }) => id === format)?.credentials ?? [];
  return paths.flatMap((path) => nodesAt(node, path)).filter(({ key }) => !PLAIN_HEADER.test(String(key)));
}

function joinedIn({ steps, streamed }: ModelReply): Passage[] {
  const joined = streamed?.() ?? [];
  const known = new Set(joined.map(({ text }) => text));
  const built = steps.flatMap((step) => (step.type === 'call' && step.fragments ? step.arguments.passage : []));
  return [...joined, ...built.filter(({ text }) => !known.has(text))];
}

/** Masking handles single quotes directly, so a text that differs only in quotes needs no second scan. */
const withPlainQuotes = (text: string): string => text.replaceAll("'", '"');

function isRewritten(passage: Passage, text: string): boolean {
  const { start, end } = fullSpan(passage);
  const written = text.slice(start, end);
  return written !== passage.text && withPlainQuotes(written) !== withPlainQuotes(passage.text);
}

/** Uses events and not a run, because a run drops repeated calls and their secrets would not be masked. */
export function decodedTexts(text: string, vocabulary: Vocabulary): DecodedTexts {
  const events: WireEvent[] = [];
  const documents = new Map<Passage, JsonNode>();
  const collect = (node: JsonNode): void => void getOrCreate(documents, node.document.passage, () => node);
  try {
    new Dispatcher((event) => events.push(event), collect).withoutRecords().readSource(sourcePassage(text), collect);
  } catch (error) {
    // Text that is too deep to read can still be searched and shared.
    if (!(error instanceof InputError)) throw error;
  }
  if (events.length > 0) for (const { value } of documents.values()) vocabulary.addFrom(value);
  // The readers only look for traffic, so they skip a list such as `[null, …]`.
  const list = /^\s*\[(?!\s*\{)/.test(text) && JsonNode.parse(text);
  const passages = list && !isSyntaxError(list) ? [list.passage()] : [...documents.keys()];
  return {
    rebuilt: [
      ...events.flatMap((event) => (event.type === 'reply' ? joinedIn(event) : [])),
      ...passages.filter((passage) => isRewritten(passage, text)),
    ],
    verbatim: passages.flatMap((passage) => {
      const span = fullSpan(passage);
      return text.slice(span.start, span.end) === passage.text ? span : [];
    }),
    credentials: events.flatMap((event) => (event.type === 'request' ? credentialsIn(event) : [])),
  };
}
