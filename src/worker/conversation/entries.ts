import type { Role } from '../../core/formats/events';
import type { Range } from '../../core/json/passage';
import type { Analysis } from '../../core/rules/analysis';
import type { Severity } from '../../core/rules/finding';
import { outcomeOf, type Outcome } from '../../core/rules/outcome';
import { contentOf } from '../../core/transcript/content';
import { imagesOf } from '../../core/transcript/images';
import type { Match } from '../../core/transcript/search';
import type { Entry } from '../../core/transcript/transcript';
import { rowsOf } from '../calls/rows';
import { rowOf, transcriptOf } from './cache';
import { viewTurn, type TurnView } from './outline';

/** The size of a folded text, and what each "Show more" adds. */
const FOLDED = { characters: 400, lines: 6 };
const STEP = { characters: 20_000, lines: 500 };
/** The text before a match that is past the fold. */
const MATCH_CONTEXT = 80;

export interface EntryView {
  kind: Role | Exclude<Entry['type'], 'text'>;
  /** The visible part of the content, its offset, and the length of the complete content. */
  text: string;
  start: number;
  length: number;
  values: Range[];
  imageCount: number;
  otherImageCount: number;
  /** The row of the call list that it belongs to, and the number that the list shows for it. */
  row?: number;
  number?: number;
  name?: string;
  outcome?: Outcome;
  maxSeverity?: Severity;
  turn?: TurnView;
}

export interface EntryRequest {
  range: [start: number, end: number];
  /** How many times "Show more" was used, by entry. */
  expansions: ReadonlyMap<number, number>;
  /** It is made visible, even in a folded text. */
  match?: Match;
}

function foldEnd(text: string, start: number, expansions: number): number {
  const characters = FOLDED.characters + expansions * STEP.characters;
  const lines = text.slice(start, start + characters).split('\n', FOLDED.lines + expansions * STEP.lines);
  const end = start + lines.join('\n').length;
  // Do not fold a few words away, and do not split a surrogate pair.
  return text.length - end < MATCH_CONTEXT ? text.length : end - Number(/[\udc00-\udfff]/.test(text.charAt(end)));
}

function visibleRange(text: string, expansions: number, match: Match | undefined): Range {
  const end = foldEnd(text, 0, expansions);
  if (!match || match.end <= end) return { start: 0, end };
  const context = text.slice(Math.max(match.start - MATCH_CONTEXT, 0), match.start);
  const start = match.start - context.split('\n').slice(-2).join('\n').length;
  return { start, end: Math.max(foldEnd(text, start, expansions), match.end) };
}

function viewEntry(analysis: Analysis, entry: Entry, expansions: number, match: Match | undefined): EntryView {
  const { text, values } = contentOf(entry);
  const { start, end } = visibleRange(text, expansions, match);
  const { inline, otherCount } = imagesOf(entry);
  const row = rowOf(analysis, entry);
  const listed = row === undefined ? undefined : rowsOf(analysis).rows[row];
  const call = 'call' in entry ? entry.call : undefined;
  return {
    kind: entry.type === 'text' ? entry.step.role : entry.type,
    text: text.slice(start, end),
    start,
    length: text.length,
    values: values.filter((value) => value.end > start && value.start < end),
    imageCount: inline.length,
    otherImageCount: otherCount,
    row,
    number: row !== undefined && listed?.kind === 'call' ? row + 1 : undefined,
    name: call?.name,
    outcome: call && outcomeOf(call),
    maxSeverity: listed?.findings[0]?.severity,
    turn: entry.type === 'turn' ? viewTurn(entry.turn) : undefined,
  };
}

/** Only the entries near the visible ones are sent, and only the visible part of each text. */
export function entryViews(analysis: Analysis, conversation: number, request: EntryRequest): Map<number, EntryView> {
  const { range, expansions, match } = request;
  const entries = transcriptOf(analysis, conversation).entries.slice(...range);
  return new Map(
    entries.map((entry, offset) => {
      const index = range[0] + offset;
      return [
        index,
        viewEntry(analysis, entry, expansions.get(index) ?? 0, match?.entry === index ? match : undefined),
      ];
    }),
  );
}

/** Images are large, so they are sent only for an entry that is on screen. */
export function images(analysis: Analysis, conversation: number, index: number): string[] {
  const entry = transcriptOf(analysis, conversation).entries[index];
  return entry ? imagesOf(entry).inline : [];
}
