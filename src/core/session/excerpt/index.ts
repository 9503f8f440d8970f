import { Dispatcher } from '../../formats/dispatch';
import { stringify } from '../../json/exact';
import { formatJson } from '../../json/format';
import type { JsonNode } from '../../json/node';
import { sourcePassage, fullSpan } from '../../json/passage';
import { sizeOf, type Source } from '../../read/types';
import { analyse, type Analysis } from '../../rules/analysis';
import type { Finding } from '../../rules/finding';
import { evidenceOf, otherFindings, createTargetMatcher, targetsOf, type ExcerptTarget } from './target';
import { Trimmer } from './trimmer';

/** How many characters may be analysed in the search for a smaller excerpt, besides a few times the run itself. */
const EFFORT = 12_000_000;
/** What one more analysis costs, however short the text, in those characters. */
const COST_PER_ATTEMPT = 8000;

export interface Excerpt {
  sources: Source[];
  /** The subject's row in the excerpt. */
  row: number;
  /** How many other calls had to stay for the findings to be the same. */
  others: number;
}

interface Draft {
  analysis: Analysis;
  target: ExcerptTarget;
}

/** The documents that hold these nodes as plain JSON, one a line. Of their wrapping only a request's URL is kept. */
function asJson({ sources, exchanges }: Analysis, nodes: JsonNode[]): Source[] {
  const urls = new Map(
    exchanges.flatMap(({ request }) =>
      request ? [[stringify(fullSpan(request.node.document.passage)), request.envelope.url]] : [],
    ),
  );
  const lines = sources.map((): string[] => []);
  for (const document of new Set(nodes.map((node) => node.document))) {
    const span = fullSpan(document.passage);
    const url = urls.get(stringify(span));
    lines[span.source]!.push(`${url ? `POST ${url}\n\n` : ''}${formatJson(document.passage.text, '')}`);
  }
  return sources.map(({ name }, index) => ({ name, text: lines[index]!.join('\n') }));
}

/** What to try to start from, the smallest first. */
function* startingPoints(analysis: Analysis, target: ExcerptTarget): Iterable<Source[]> {
  const placed = evidenceOf(analysis, target).messages.map((node) => ({ node, ...fullSpan(node.document.passage) }));
  yield asJson(
    analysis,
    placed.sort((a, b) => a.start - b.start).map(({ node }) => node),
  );
  const read: JsonNode[] = [];
  const dispatcher = new Dispatcher(
    () => {},
    (node) => read.push(node),
  );
  analysis.sources.forEach(({ text }, index) => dispatcher.readSource(sourcePassage(text, index)));
  yield asJson(analysis, read);
}

/**
 * The least of a run that gives one row the same findings, or undefined for a row that is no call or answer.
 * It knows no format: it cuts the text, and analyses what is left to see whether the cut may stand.
 * Schemas and results stay whole if that `fits`.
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
  /** A careful trim makes no cut that brings a finding of its own, such as a result left without its call. */
  async function trim(
    from: Draft,
    rejectNewFindings: boolean,
    cut: (trimmer: Trimmer) => Promise<void>,
  ): Promise<Draft> {
    let best = from;
    const { analysis, target } = from;
    const passes = async (sources: Source[]): Promise<boolean> => {
      if ((budget -= sizeOf(sources) + COST_PER_ATTEMPT) < 0) return false;
      const draft = await draftOf(sources);
      if (!draft || (rejectNewFindings && countNewFindings(draft) > countNewFindings(best))) return false;
      best = draft;
      return true;
    };
    await cut(new Trimmer(analysis.sources, evidenceOf(analysis, target), passes));
    return best;
  }

  async function shrink(from: Draft, rejectNewFindings: boolean): Promise<Draft> {
    budget = EFFORT + 6 * sizeOf(from.analysis.sources);
    // One cut can free another: a result goes, and then its call can.
    for (let draft = from; ;) {
      let smaller = await trim(draft, rejectNewFindings, (trimmer) => trimmer.dropUnneeded(false));
      // Of other calls that have to stay, no more stays than has to.
      if (smaller === draft && targetsOf(draft.analysis).length > 1) {
        smaller = await trim(draft, rejectNewFindings, (trimmer) => trimmer.dropUnneeded(true));
      }
      if (smaller === draft) return draft;
      draft = smaller;
    }
  }

  let start: Draft | undefined;
  for (const sources of startingPoints(original, target)) if ((start = await draftOf(sources))) break;
  // Where the findings depend on how the text was written, that text itself is cut.
  start ??= { analysis: original, target };
  let draft = await shrink(start, false);
  if (countNewFindings(draft) > 0) draft = await shrink(start, true);

  const sourcesOf = ({ analysis }: Draft): Source[] =>
    analysis.sources.filter(({ text }) => text !== '').map(({ name, text }) => ({ name, text }));
  budget = EFFORT;
  if (!(await fits(sourcesOf(draft)))) draft = await trim(draft, true, (trimmer) => trimmer.dropMembersByKey(fits));
  const targets = targetsOf(draft.analysis);
  return { sources: sourcesOf(draft), row: targets.indexOf(draft.target), others: targets.length - 1 };
}
