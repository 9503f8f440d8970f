import { LIMITS } from '../../limits';
import type { ReadIssue } from '../../read/types';
import type { Run } from '../../run/run';
import { quote } from '../../text';
import { andMore, describeMissingPayloads } from '../explain/wording';
import { defineRules } from '../rule';

const CAPTURE_ADVICE: Record<string, string> = {
  JavaScript: 'Print it with console.log(JSON.stringify(value)) to capture all of it.',
  Python: 'Print it with value.model_dump_json() or json.dumps(value) to capture all of it.',
  Ruby: 'Print it with puts JSON.generate(value) to capture all of it.',
  log: 'The logger shortens long messages: raise its limit, or export MCP traffic from the MCP Inspector.',
};

function describeGap(name: string, { kind, detail, syntax = '' }: ReadIssue, total: number): string {
  const more = andMore(total - 1, 'document');
  if (kind === 'cut')
    return `A document in ${name} is cut off${more}, so the missing part is not checked. Paste it to its end.`;
  if (kind === 'too-deep')
    return `${name} has JSON inside more than ${LIMITS.stringNesting} levels of strings${more}, so it is not checked. Paste the inner JSON alone.`;
  if (kind === 'code')
    return `${name} has the code ${quote(detail)} in place of a value${more}, so that value is not checked. Paste the request as it was sent.`;
  const advice = CAPTURE_ADVICE[syntax] ?? 'Paste all of it to get a verdict.';
  return `${name} has ${quote(detail)} in place of part of a value${more}, so that value is not checked. ${advice}`;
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
    for (const { name, issues, readAs } of sources) {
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
        const rule = kind === 'cut' ? 'source/cut-off' : 'source/elided';
        yield { rule, message: describeGap(name, first, gaps.length), place: { span: () => first.span } };
      }
      // Claude Desktop logs only some payloads. Other clients write such lines also in logs that have every payload.
      const bare = issuesOf('no-payload').find(({ detail }) => readAs.size === 0 || detail === 'Claude Desktop');
      if (!bare) continue;
      yield {
        rule: 'source/no-payloads',
        message: describeMissingPayloads(bare.detail),
        place: { span: () => bare.span },
      };
    }
  },
});
