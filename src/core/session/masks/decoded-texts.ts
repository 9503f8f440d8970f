import { getOrCreate } from '../../collections';
import { FORMATS } from '../../formats';
import { Dispatcher } from '../../formats/dispatch';
import type { WireEvent } from '../../formats/wire-event';
import { JsonNode } from '../../json/node';
import { sourcePassage, fullSpan, type Passage, type Range } from '../../json/passage';
import { isSyntaxError } from '../../json/scan';
import { InputError } from '../../limits';
import { secretsInValue, type SecretMatch } from './values';
import type { Vocabulary } from './vocabulary';

/** What the readers and the wire formats know about a text. */
export interface DecodedTexts {
  /** Texts that differ from the input: joined from a stream, unwrapped, or with their quotes decoded. */
  rebuilt: Passage[];
  /** The ranges where the input is JSON exactly as written. */
  verbatim: Range[];
  credentials: Credential[];
}

/** A value at a path that a format declares as a credential, and the secrets in it. */
interface Credential {
  passage: Passage;
  matches: SecretMatch[];
}

const PLAIN_HEADER = /^(?:content-|accept|(?:connection|date|host|keep-alive|server|transfer-encoding|user-agent)$)/i;

function nodesAt(root: JsonNode, path: string): JsonNode[] {
  const descend = (nodes: JsonNode[], key: string): JsonNode[] =>
    nodes.flatMap((node) => (key === '*' ? node.children() : (node.get(key) ?? [])));
  return path.split('/').reduce(descend, [root]);
}

function credentialAt(node: JsonNode): Credential[] {
  const name = String(node.key);
  const passage = !PLAIN_HEADER.test(name) && node.content();
  if (!passage) return [];
  const matches = [...secretsInValue(passage.text, { start: 0, end: passage.text.length }, name)];
  return [{ passage, matches: matches.map((match) => ({ ...match, isAmbiguous: true })) }];
}

export function credentialsIn(event: WireEvent): Credential[] {
  if (event.type !== 'request') return [];
  const paths = FORMATS.find(({ id }) => id === event.format)?.credentials ?? [];
  return paths.flatMap((path) => nodesAt(event.node, path)).flatMap(credentialAt);
}

/** The texts that were joined from the fragments of a stream. */
export function joinedIn(event: WireEvent): Passage[] {
  if (event.type !== 'reply') return [];
  const { steps, streamed } = event;
  const joined = streamed?.() ?? [];
  const known = new Set(joined.map(({ text }) => text));
  const built = steps.flatMap((step) => (step.type === 'call' && step.fragments ? step.arguments.passage : []));
  return [...joined, ...built.filter(({ text }) => !known.has(text))];
}

/** Masking handles single quotes directly, so a text that differs only in quotes needs no second scan. */
const withPlainQuotes = (text: string): string => text.replaceAll("'", '"');

export function isRewritten(passage: Passage, text: string): boolean {
  const { start, end } = fullSpan(passage);
  const written = text.slice(start, end);
  return written !== passage.text && withPlainQuotes(written) !== withPlainQuotes(passage.text);
}

export function readEvents(source: Passage, onNode?: (node: JsonNode) => void): WireEvent[] {
  const events: WireEvent[] = [];
  try {
    new Dispatcher((event) => events.push(event), onNode).withoutRecords().readSource(source, onNode);
  } catch (error) {
    // Text that is too deep to read can still be searched and shared.
    if (!(error instanceof InputError)) throw error;
  }
  return events;
}

/** Uses events and not a run, because a run drops repeated calls and their secrets would not be masked. */
export function decodedTexts(text: string, vocabulary: Vocabulary): DecodedTexts {
  const documents = new Map<Passage, JsonNode>();
  const collect = (node: JsonNode): void => void getOrCreate(documents, node.document.passage, () => node);
  const events = readEvents(sourcePassage(text), collect);
  if (events.length > 0) for (const { value } of documents.values()) vocabulary.addFrom(value);
  // The readers only look for traffic, so they skip a list such as `[null, …]`.
  const list = /^\s*\[(?!\s*\{)/.test(text) && JsonNode.parse(text);
  const passages = list && !isSyntaxError(list) ? [list.passage()] : [...documents.keys()];
  return {
    rebuilt: [...events.flatMap(joinedIn), ...passages.filter((passage) => isRewritten(passage, text))],
    verbatim: passages.flatMap((passage) => {
      const span = fullSpan(passage);
      return text.slice(span.start, span.end) === passage.text ? span : [];
    }),
    credentials: events.flatMap(credentialsIn),
  };
}
