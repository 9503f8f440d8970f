import { skipSpace } from '../../json/tokens';
import { LIMITS } from '../../limits';
import { PROVIDER_SDK } from '../../read/log-line';
import { RECORDING } from '../../read/recording';
import type { ReadIssue, Source } from '../../read/types';
import type { Run, SourceSummary } from '../../run/run';
import { quote } from '../../text';
import { andMore, describeMissingPayloads } from '../explain/wording';
import { defineRules, type Problem } from '../rule';

const CAPTURE_ADVICE: Record<string, string> = {
  JavaScript: 'Print it with console.log(JSON.stringify(value)) to capture all of it.',
  Python: 'Print it with value.model_dump_json() or json.dumps(value) to capture all of it.',
  Ruby: 'Print it with puts JSON.generate(value) to capture all of it.',
  [RECORDING]: `The recorder leaves out a message of more than ${LIMITS.recordedBytes / 2 ** 20} MB, or one that it cannot decompress.`,
  log: 'The logger shortens long messages: raise its limit, or export MCP traffic from the MCP Inspector.',
};

function describeGap(name: string, { kind, detail, syntax = '' }: ReadIssue, total: number): string {
  const more = andMore(total - 1, 'document');
  if (kind === 'too-deep')
    return `${name} has JSON inside more than ${LIMITS.stringNesting} levels of strings${more}, so it is not checked. Paste the inner JSON alone.`;
  if (kind === 'code')
    return `${name} has the code ${quote(detail)} in place of a value${more}, so that value is not checked. Paste the request as it was sent.`;
  const advice = CAPTURE_ADVICE[syntax] ?? 'Paste all of it to get a verdict.';
  return `${name} has ${quote(detail)} in place of part of a value${more}, so that value is not checked. ${advice}`;
}

/** A document is called cut off only if the paste ends inside it. */
function describeUnclosed(
  { name, text }: Source,
  { span }: ReadIssue,
  total: number,
): Problem<'source/elided' | 'source/cut-off'> {
  const subject = `A document in ${name}${andMore(total - 1, 'document')}`;
  const place = { span: () => span };
  if (skipSpace(text, span.end) < text.length) {
    const message = `${subject} is not closed, although the paste continues, so its end is not checked. Its writer left out a closing bracket or quote, or a logger or a person shortened it.`;
    return { rule: 'source/elided', message, place };
  }
  const message = /[}\]]/.test(text.charAt(span.end - 1))
    ? `${subject} is not closed, so its end is not checked. If the paste is complete, its writer left out a closing bracket.`
    : `${subject} is cut off, so the missing part is not checked. Paste it to its end.`;
  return { rule: 'source/cut-off', message, place };
}

/** Whether payloads are really missing. Most clients write such lines also in logs that have every payload. */
function lacksPayloads({ detail }: ReadIssue, { readAs }: SourceSummary): boolean {
  if (detail === PROVIDER_SDK) return [...readAs.keys()].every((kind) => kind.endsWith(' request'));
  return readAs.size === 0 || detail === 'Claude Desktop';
}

/** What the readers could not read in a source. */
export const readIssues = defineRules({
  phase: 'source',
  rules: {
    'source/broken': { severity: 'warning' },
    'source/elided': { severity: 'note' },
    'source/cut-off': { severity: 'note' },
    'source/no-payloads': { severity: 'note' },
  },
  *check({ sources }: Pick<Run, 'sources'>) {
    for (const source of sources) {
      const { name, issues } = source;
      const issuesOf = (kind: ReadIssue['kind']): ReadIssue[] => issues.filter((issue) => issue.kind === kind);
      const broken = issuesOf('broken');
      for (const [index, { detail, span }] of broken.slice(0, LIMITS.brokenDocuments).entries()) {
        const more = index + 1 === LIMITS.brokenDocuments ? andMore(broken.length - index - 1, 'document') : '';
        const message = `A document in ${name} is not well formed${more}: ${detail}. The readable part was checked.`;
        yield { rule: 'source/broken', message, place: { span: () => span } };
      }
      for (const kind of ['elided', 'code', 'too-deep', 'cut'] as const) {
        const gaps = issuesOf(kind);
        const [first] = gaps;
        if (!first) continue;
        if (kind === 'cut') yield describeUnclosed(source, first, gaps.length);
        else
          yield {
            rule: 'source/elided',
            message: describeGap(name, first, gaps.length),
            place: { span: () => first.span },
          };
      }
      const bare = issuesOf('no-payload').find((issue) => lacksPayloads(issue, source));
      if (!bare) continue;
      yield {
        rule: 'source/no-payloads',
        message: describeMissingPayloads(bare.detail),
        place: { span: () => bare.span },
      };
    }
  },
});
