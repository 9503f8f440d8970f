import { Dispatcher } from '../../formats/dispatch';
import { stringify } from '../../json/exact';
import { formatJson } from '../../json/format';
import type { JsonNode } from '../../json/node';
import { sourcePassage, fullSpan } from '../../json/passage';
import { LIMITS } from '../../limits';
import { sizeOf, type Source } from '../../read/types';
import { analyse, type Analysis } from '../../rules/analysis';
import type { Finding } from '../../rules/finding';
import { RUN_ROW } from '../row-id';
import { evidenceOf } from './evidence';
import {
  createSubjectFinder,
  isCall,
  otherFindings,
  subjectOfRow,
  targetsOf,
  type ExcerptTarget,
  type Subject,
} from './target';
import { Trimmer } from './trimmer';

/** The fixed cost of one analysis, counted in characters against `LIMITS.excerptSearchCharacters`. */
const COST_PER_ATTEMPT = 8000;

export interface Excerpt {
  sources: Source[];
  /** The target's row in the excerpt. */
  row: number;
  /** How many other calls had to stay for the findings to be the same. */
  others: number;
  /** Whether the search stopped at its limit, so that unrelated text may remain. */
  reachedLimit: boolean;
}

/** The text by which the traffic refers to a call. */
const referenceTo = (target: ExcerptTarget | undefined): string | undefined =>
  target && isCall(target) ? stringify(target.id ?? target.name) : undefined;

async function dropOtherCalls(trimmer: Trimmer, { analysis, target }: Subject): Promise<void> {
  const own = referenceTo(target);
  for (const other of new Set(targetsOf(analysis).map(referenceTo))) {
    if (other !== undefined && other !== own) await trimmer.dropMentions(other, own);
  }
}

/** Writes the documents of these nodes as JSON Lines. Of the text around them, only a request's URL is kept. */
function asJson({ sources, exchanges }: Analysis, nodes: JsonNode[]): Source[] {
  const urls = new Map(
    exchanges.flatMap(({ request }) =>
      request ? [[stringify(fullSpan(request.node.document.passage)), request.envelope.url]] : [],
    ),
  );
  const outputs = sources.map(({ name }) => ({ name, lines: [] as string[] }));
  for (const document of new Set(nodes.map((node) => node.document))) {
    const span = fullSpan(document.passage);
    const url = urls.get(stringify(span));
    outputs[span.source]?.lines.push(`${url ? `POST ${url}\n\n` : ''}${formatJson(document.passage.text, '')}`);
  }
  return outputs.map(({ name, lines }) => ({ name, text: lines.join('\n') }));
}

/** Candidates to start from, smallest first: the target's own messages, then all documents. */
function* startingPoints(subject: Subject): Iterable<Source[]> {
  const { analysis } = subject;
  const placed = evidenceOf(subject).messages.map((node) => ({ node, ...fullSpan(node.document.passage) }));
  const messages = placed.sort((a, b) => a.start - b.start).map(({ node }) => node);
  yield asJson(analysis, messages);
  const read: JsonNode[] = [];
  const dispatcher = new Dispatcher(
    () => {},
    (node) => read.push(node),
  );
  analysis.sources.forEach(({ text }, index) => dispatcher.readSource(sourcePassage(text, index)));
  yield asJson(analysis, read);
}

/**
 * The smallest part of a run that gives one row the same findings. Undefined if the row has no call, answer, error or
 * warning. It works for any format, because it removes text and analyses the rest to validate each removal. The
 * schema and a short result stay complete if the excerpt `fits`.
 */
export async function excerptOf(
  original: Analysis,
  row: number,
  fits: (sources: Source[]) => Promise<boolean>,
): Promise<Excerpt | undefined> {
  const subject = subjectOfRow(original, row);
  if (!subject) return undefined;
  const findSubject = createSubjectFinder(subject);
  const kindOf = ({ rule, severity }: Finding): string => `${severity} ${rule}`;
  const known = new Set(otherFindings(subject).map(kindOf));
  const countNewFindings = (draft: Subject): number =>
    otherFindings(draft).filter((finding) => !known.has(kindOf(finding))).length;
  const draftOf = async (sources: readonly Source[]): Promise<Subject | undefined> =>
    findSubject(await analyse(sources, original.validator));

  let budget = 0;
  let reachedLimit = false;
  /** With `isStrict`, a removal must not cause a new finding, such as a result without its call. */
  async function trim(from: Subject, isStrict: boolean, cut: (trimmer: Trimmer) => Promise<void>): Promise<Subject> {
    let best = from;
    const passes = async (sources: Source[]): Promise<boolean> => {
      budget -= sizeOf(sources) + COST_PER_ATTEMPT;
      reachedLimit ||= budget < 0;
      const draft = budget >= 0 && (await draftOf(sources));
      if (!draft || (isStrict && countNewFindings(draft) > countNewFindings(best))) return false;
      best = draft;
      return true;
    };
    await cut(new Trimmer(from.analysis.sources, evidenceOf(from), passes));
    return best;
  }

  async function shrink(from: Subject, isStrict: boolean): Promise<Subject> {
    budget = LIMITS.excerptSearchCharacters + 6 * sizeOf(from.analysis.sources);
    // Repeat, because one removal can allow another: first a result, then its call.
    for (let draft = from; ;) {
      let smaller = await trim(draft, isStrict, (trimmer) => trimmer.dropUnneeded());
      if (smaller === draft) smaller = await trim(draft, isStrict, (trimmer) => dropOtherCalls(trimmer, draft));
      if (smaller === draft) return draft;
      draft = smaller;
    }
  }

  let start: Subject | undefined;
  for (const sources of startingPoints(subject)) if ((start = await draftOf(sources))) break;
  // If the findings depend on how the text was written, trim the original text.
  start ??= subject;
  let draft = await shrink(start, false);
  if (countNewFindings(draft) > 0) draft = await shrink(start, true);

  const sourcesOf = ({ analysis }: Subject): Source[] =>
    analysis.sources.filter(({ text }) => text !== '').map(({ name, text }) => ({ name, text }));
  budget = LIMITS.excerptSearchCharacters;
  if (!(await fits(sourcesOf(draft)))) draft = await trim(draft, true, (trimmer) => trimmer.dropMembersByKey(fits));
  const { analysis, target } = draft;
  const targets = targetsOf(analysis);
  const others = targets.filter((other) => other !== target).length;
  return { sources: sourcesOf(draft), row: target ? targets.indexOf(target) : RUN_ROW, others, reachedLimit };
}
