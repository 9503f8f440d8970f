import type { WireEvent } from '../../formats/wire-event';
import { fullSpan, sourcePassage, type Range } from '../../json/passage';
import { readToolList } from '../../json/repeated-tools';
import type { Json } from '../../json/value';
import { copyOfSlice } from '../../long-text';
import type { Source } from '../../read/types';
import type { Traffic } from '../../run/run';
import { base64TextsIn } from './base64-texts';
import { credentialsIn, isRewritten, joinedIn, readEvents } from './decoded-texts';
import { excerptsAround } from './excerpts';
import { namedSecrets } from './named';
import { namesIn } from './names';
import { POSITION_KEYWORD, positionalSecrets } from './positions';
import { spellingsOf, type KnownSecret } from './secrets';
import { unescapeAll, UnescapedText } from './unescaped-text';
import type { SecretMatch } from './values';
import { Vocabulary } from './vocabulary';

/** The characters that are searched on each side of a name or keyword. */
const CONTEXT_LENGTH = 256;
/** The text is searched in blocks, because leaving out the tools copies it. */
const BLOCK_LENGTH = 1 << 20;
const TOOLS_KEY = /"tools": ?(?=\[)/g;
/** A name in another language can be written with these escapes. */
const NON_ASCII_ESCAPE = /\\u(?!00[0-7])/g;
const STRING_END = /(?<!\\)"|$/g;

function toolListAt(text: string, start: number): ReturnType<typeof readToolList> {
  try {
    return readToolList(text, start);
  } catch {
    // A list that is not valid JSON is searched as text.
    return undefined;
  }
}

/** Tool definitions are often most of a log, so the result has each of them once, at its end. */
function withoutRepeatedTools(text: string, vocabulary: Vocabulary): string {
  const parts: string[] = [];
  const tools = new Set<Json>();
  let done = 0;
  for (const { 0: key, index } of text.matchAll(TOOLS_KEY)) {
    const list = index >= done && toolListAt(text, index + key.length);
    if (!list) continue;
    for (const tool of list.items) tools.add(tool);
    parts.push(text.slice(done, index + key.length), '[]');
    done = list.end;
  }
  vocabulary.addFrom([...tools]);
  return [...parts, text.slice(done), '\n', JSON.stringify([...tools])].join('');
}

/** The places where a secret's name or a password's position may be. */
function* candidatesIn(text: string): Iterable<Range> {
  let end = 0;
  for (const name of namesIn(text)) {
    // A table's column continues to the end of the string that has the header.
    STRING_END.lastIndex = name.end;
    if (end < name.end) end = STRING_END.exec(text)?.index ?? end;
    yield { start: name.start, end };
  }
  for (const pattern of [POSITION_KEYWORD, NON_ASCII_ESCAPE])
    for (const { index } of text.matchAll(pattern)) yield { start: index, end: index };
}

const excerptsOf = (text: string): string[] => excerptsAround(text, candidatesIn(text), CONTEXT_LENGTH);

/** Blocks of lines, and their decoded bodies. Blocks overlap, because a value may be on the line after its name. */
function* blocksOf(text: string): Iterable<string> {
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start + BLOCK_LENGTH) + 1 || text.length;
    const block = text.slice(Math.max(start - CONTEXT_LENGTH, 0), end);
    yield block;
    if (block.includes('base64')) for (const { decoded } of base64TextsIn(block)) yield decoded;
  }
}

function eventsOf({ exchanges, messages }: Traffic): WireEvent[] {
  return [...exchanges.flatMap(({ request, replies }) => (request ? [request, ...replies] : replies)), ...messages];
}

/** The texts that the input splits over fragments or lines, each as one line. A split can be inside a secret's name. */
function joinedTexts(sources: readonly Source[], events: readonly WireEvent[]): string {
  const texts = new Set(events.flatMap(joinedIn).map(({ text }) => text));
  const documents = new Set(events.flatMap((event) => ('node' in event && event.node?.document.passage) || []));
  for (const passage of documents) {
    const { source, start, end } = fullSpan(passage);
    const text = sources[source]?.text ?? '';
    if (text.slice(start, end).includes('\n') && isRewritten(passage, text)) texts.add(passage.text);
  }
  // The quotes end a text, so that its last word does not name the first word of the next.
  return [...texts].map((text) => JSON.stringify(text)).join('\n');
}

/**
 * Finds the secrets that have a name or a known position, in sources that are too large for the full search.
 * Without `traffic`, it reads the sources first.
 */
export function secretsInLargeRun(sources: readonly Source[], traffic?: Traffic): KnownSecret[] {
  const vocabulary = new Vocabulary();
  const found = new Map<string, KnownSecret>();
  function add(text: string, matches: SecretMatch[]): void {
    for (const { start, end, kind, isAmbiguous } of matches) {
      const secret = unescapeAll(copyOfSlice(text, start, end));
      const spellings = spellingsOf({ value: secret, isAmbiguous }, vocabulary);
      if (spellings.length > 0) found.set(secret, { secret, kind, spellings });
    }
  }

  const texts = sources.map(({ text }) => text);
  const events = traffic ? eventsOf(traffic) : texts.flatMap((text, index) => readEvents(sourcePassage(text, index)));
  for (const text of [...texts, joinedTexts(sources, events)])
    for (const block of blocksOf(text))
      for (const excerpt of new Set(excerptsOf(withoutRepeatedTools(block, vocabulary)))) {
        const flat = new UnescapedText(excerpt);
        add(excerpt, [...positionalSecrets(flat), ...namedSecrets(flat)]);
      }
  for (const { passage, matches } of events.flatMap(credentialsIn)) add(passage.text, matches);
  return [...found.values()];
}
