import { cacheLatest } from '../../collections';
import type { Tool } from '../../formats/events';
import type { McpResult } from '../../formats/mcp/mcp-events';
import type { Call } from '../../run/run';
import { checkStructuredContent, type Check, type CheckedTraffic } from '../checks';
import { describeCall } from '../explain/wording';
import { minSeverity } from '../finding';
import { defineRules, toFinding, type Problem, type RuleMeta, type RuleModule } from '../rule';

/** The final result of a `tools/call`, with what the rest of the run adds to it. */
export interface ToolResult {
  result: Extract<McpResult, { kind: 'result' }>;
  /** Names it in a message: "the result of get_ticket (id 4)". */
  label: string;
  revision?: string;
  /** Its check against `outputSchema`. */
  check?: Check;
  call?: Call;
  /** For a result without its request: the only tool that is listed. */
  assumedTool?: Tool;
}

async function collectResults({ checks, unpairedResults, tools, validator }: CheckedTraffic): Promise<ToolResult[]> {
  const results: ToolResult[] = [];
  for (const [call, { outputSchema: check }] of checks) {
    if (call.server?.result?.kind !== 'result') continue;
    const { result, invocation } = call.server;
    results.push({
      result,
      label: `the result of ${describeCall(call)}`,
      revision: invocation.message.revision,
      check,
      call,
    });
  }
  const [tool, otherTool] = tools.filter(({ side }) => side === 'server');
  for (const result of unpairedResults) {
    if (result.kind !== 'result' || result.isError) continue;
    if (!tool?.output || otherTool || result.node.hasGap()) {
      results.push({ result, label: 'a result with no request' });
      continue;
    }
    const check = await checkStructuredContent(result, validator.bind(tool.output));
    results.push({ result, label: `the result of ${tool.name}`, check, assumedTool: tool });
  }
  return results;
}

const resultsOf = cacheLatest(collectResults);

/** Whether the tool has an `outputSchema` and the successful result has no `structuredContent`. */
export const lacksStructuredContent = ({ result, check }: ToolResult): boolean =>
  !result.structured && check?.state === 'failed';

/** A module that checks each final result. */
export function defineResultRules<Id extends string, OtherId extends string = never>(
  rules: Record<Id, RuleMeta<OtherId>>,
  checkResult: (result: ToolResult) => Problem<NoInfer<Id>>[] | Promise<Problem<NoInfer<Id>>[]>,
): RuleModule<Id, OtherId> {
  async function checkResults(run: CheckedTraffic): Promise<Problem<Id>[]> {
    const problems: Problem<Id>[] = [];
    for (const toolResult of await resultsOf(run)) {
      const { result, call, assumedTool } = toolResult;
      const found = checkResult(toolResult);
      for (const problem of found instanceof Promise ? await found : found) {
        const placed: Problem<Id> = { ...problem, call, scope: result, part: 'result' };
        if (assumedTool) {
          // The tool is only a guess, so no finding is certain.
          placed.severity = minSeverity(toFinding(rules, problem).severity, 'warning');
          placed.tool = assumedTool.name;
          placed.message += ` (The result has no request; ${assumedTool.name} is the only tool listed.)`;
        }
        problems.push(placed);
      }
    }
    return problems;
  }
  return defineRules({ phase: 'result', needs: 'mcp', rules, check: checkResults });
}
