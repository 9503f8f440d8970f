import { getOrCreate } from '../collections';
import type { SourceContents } from '../formats/source-contents';
import { slice, type Passage, type Range, type Span } from '../json/passage';
import { LIMITS } from '../limits';
import type { ReadIssue } from '../read/types';
import { findBlocks, findProviderMessage, findMessagesWithoutKeyword, readBlock } from './index';
import type { ErrorMessage } from './types';

export interface SourceErrors {
  /** The error messages in the text that no format read. */
  errorMessages?: ErrorMessage[];
  /** The search for them stopped at a limit. */
  hasMoreErrorMessages?: boolean;
}

/** The rule on stray output explains these together with the log lines that report the same. */
function toStrayOutput({ fault, place }: ErrorMessage): ReadIssue {
  const { text, excerpt } = fault.kind === 'invalid-json' ? fault : { text: undefined, excerpt: undefined };
  const shortened = excerpt?.start === undefined ? '' : `${excerpt.start}…${excerpt.end ?? ''}`;
  return { kind: 'stray', detail: text?.text ?? shortened, span: place.span() };
}

const isBareParserError = ({ fault, tool, subject }: ErrorMessage): boolean =>
  fault.kind === 'invalid-json' && !tool && !subject;

const hasContext = ({ needsContext, subject, tool }: ErrorMessage): boolean => !needsContext || !!(subject ?? tool);

interface Search {
  found: ErrorMessage[];
  hasMore: boolean;
}

/** By `skipped`, which stays the same object while a source is unchanged. */
const searches = new WeakMap<readonly Span[], Promise<Search>>();

async function readSkippedText(source: Passage, skipped: readonly Range[]): Promise<Search> {
  const found: ErrorMessage[] = [];
  let characters = 0;
  for (const { start, end } of skipped) {
    for (const block of findBlocks(slice(source, start, end))) {
      if (characters > LIMITS.errorMessageCharacters) return { found, hasMore: true };
      characters += block.text.length;
      for (const message of await readBlock(block)) {
        if (!hasContext(message)) continue;
        if (found.length === LIMITS.errorMessages) return { found, hasMore: true };
        found.push(message);
      }
    }
  }
  return { found, hasMore: false };
}

/** A provider may quote a validator, so in a source with no traffic its known words come first. */
async function readMessages(source: Passage, { skipped, readAs }: SourceContents): Promise<Search> {
  if (readAs.size > 0) return readSkippedText(source, skipped);
  const rejections = await findProviderMessage(source);
  if (rejections.length > 0) return { found: rejections, hasMore: false };
  // Lines that only resemble traffic, such as those that start with ">", are not among the skipped ones.
  const search = await readSkippedText(source, [{ start: 0, end: source.text.length }]);
  return search.found.length > 0
    ? search
    : { ...search, found: (await findMessagesWithoutKeyword(source)).filter(hasContext) };
}

/** Reads the error messages in the skipped parts of a source, and counts them among what the source was read as. */
export async function addErrorMessages<Contents extends SourceContents>(
  source: Passage,
  contents: Contents,
): Promise<Contents & SourceErrors> {
  const { found, hasMore } = await getOrCreate(searches, contents.skipped, () => readMessages(source, contents));
  if (found.length === 0) return { ...contents, hasMoreErrorMessages: hasMore };
  const readAs = new Map(contents.readAs);
  for (const { library } of found) readAs.set(`${library} error`, (readAs.get(`${library} error`) ?? 0) + 1);
  // A message quotes values that are broken or shortened. That is not damage to the paste.
  const issues = contents.issues
    .filter(({ kind }) => contents.readAs.size > 0 || kind === 'stray')
    .concat(found.filter(({ subject }) => subject === 'stdout').map(toStrayOutput));
  // A client's log line about stray output is also a parser's error.
  const hasStray = issues.some(({ kind }) => kind === 'stray');
  return {
    ...contents,
    readAs,
    // With no traffic, the text around a message was read as its context.
    skipped: contents.readAs.size > 0 ? contents.skipped : [],
    syntaxes: new Set([...contents.syntaxes, 'text']),
    issues,
    errorMessages: found.filter((message) => message.subject !== 'stdout' && !(hasStray && isBareParserError(message))),
    hasMoreErrorMessages: hasMore,
  };
}
