import { Dispatcher } from '../../formats/dispatch';
import { stringify } from '../../json/exact';
import { formatJson } from '../../json/format';
import type { JsonNode } from '../../json/node';
import { sourcePassage, fullSpan } from '../../json/passage';
import { LIMITS } from '../../limits';
import { sizeOf, type Source } from '../../read/types';
import { analyse, type Analysis } from '../../rules/analysis';
import type { Finding } from '../../rules/finding';
import { evidenceOf, otherFindings, createTargetMatcher, targetsOf, type ExcerptTarget } from './target';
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

interface Draft {
  analysis: Analysis;
  target: ExcerptTarget;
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
function* startingPoints(analysis: Analysis, target: ExcerptTarget): Iterable<Source[]> {
  const placed = evidenceOf(analysis, target).messages.map((node) => ({ node, ...fullSpan(node.document.passage) }));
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
 * The smallest part of a run that gives one row the same findings. Undefined if the row is not a call or an answer. It
 * works for any format, because it removes text and analyses the rest to validate each removal. The schema and a
 * short result stay complete if the excerpt `fits`.
 */
export async function excerptOf(
  original: Analysis,
  row: number,
  fits: (sources: Source[]) => Promise<boolean>,
): Promise<Excerpt | undefined> {
  const target = targetsOf(original)[row];
  if (!target) return undefined;
  const isSameTarget = createTargetMatcher(original, target);
  const kindOf = ({ rule, severity }: Finding): string => `${severity} ${rule}`;
  const known = new Set(otherFindings(original, target).map(kindOf));
  const countNewFindings = ({ analysis, target }: Draft): number =>
    otherFindings(analysis, target).filter((finding) => !known.has(kindOf(finding))).length;

  async function draftOf(sources: readonly Source[]): Promise<Draft | undefined> {
    const analysis = await analyse(sources, original.validator);
    const match = targetsOf(analysis).find((other) => isSameTarget(analysis, other));
    return match && { analysis, target: match };
  }

  let budget = 0;
  let reachedLimit = false;
  /** With `isStrict`, a removal must not cause a new finding, such as a result without its call. */
  async function trim(from: Draft, isStrict: boolean, cut: (trimmer: Trimmer) => Promise<void>): Promise<Draft> {
    let best = from;
    const { analysis, target } = from;
    const passes = async (sources: Source[]): Promise<boolean> => {
      budget -= sizeOf(sources) + COST_PER_ATTEMPT;
      reachedLimit ||= budget < 0;
      const draft = budget >= 0 && (await draftOf(sources));
      if (!draft || (isStrict && countNewFindings(draft) > countNewFindings(best))) return false;
      best = draft;
      return true;
    };
    await cut(new Trimmer(analysis.sources, evidenceOf(analysis, target), passes));
    return best;
  }

  async function shrink(from: Draft, isStrict: boolean): Promise<Draft> {
    budget = LIMITS.excerptSearchCharacters + 6 * sizeOf(from.analysis.sources);
    // Repeat, because one removal can allow another: first a result, then its call.
    for (let draft = from; ;) {
      const smaller = await trim(draft, isStrict, (trimmer) => trimmer.dropUnneeded());
      if (smaller === draft) return draft;
      draft = smaller;
    }
  }

  let start: Draft | undefined;
  for (const sources of startingPoints(original, target)) if ((start = await draftOf(sources))) break;
  // If the findings depend on how the text was written, trim the original text.
  start ??= { analysis: original, target };
  let draft = await shrink(start, false);
  if (countNewFindings(draft) > 0) draft = await shrink(start, true);

  const sourcesOf = ({ analysis }: Draft): Source[] =>
    analysis.sources.filter(({ text }) => text !== '').map(({ name, text }) => ({ name, text }));
  budget = LIMITS.excerptSearchCharacters;
  if (!(await fits(sourcesOf(draft)))) draft = await trim(draft, true, (trimmer) => trimmer.dropMembersByKey(fits));
  const targets = targetsOf(draft.analysis);
  return { sources: sourcesOf(draft), row: targets.indexOf(draft.target), others: targets.length - 1, reachedLimit };
}
