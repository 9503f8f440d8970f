import { getOrCreate } from '../../core/collections';
import type { Tool } from '../../core/formats/events';
import type { Analysis } from '../../core/rules/analysis';
import { matchServerTools } from '../../core/rules/definitions/drift';
import { toolKey } from '../../core/run/catalog';

/** What a run says about its tools. A tool is known to the page by its index in `Analysis.tools`. */
interface ToolFacts {
  /** The model's definition and the server's of one tool, under each of the two. */
  pairs: Map<Tool, [model: Tool, server: Tool]>;
  usage: Map<Tool, { calls: number; failed: number }>;
  /** Each tool once: its latest definition, and the server's where there are two. */
  current: Set<Tool>;
  /** Definitions that a later one on the same side has replaced. */
  earlier: Set<Tool>;
}

const known = new WeakMap<Analysis, ToolFacts>();

function latestOf(tools: readonly Tool[]): Set<Tool> {
  return new Set(new Map(tools.map((tool) => [`${tool.side} ${toolKey(tool)}`, tool])).values());
}

export function toolFactsOf(analysis: Analysis): ToolFacts {
  return getOrCreate(known, analysis, () => {
    const twins = matchServerTools(analysis);
    const pairs: ToolFacts['pairs'] = new Map();
    for (const pair of twins) for (const tool of pair) pairs.set(tool, pair);
    const usage: ToolFacts['usage'] = new Map();
    for (const call of analysis.calls) {
      const outcome = call.server?.result;
      const isRefused = outcome?.kind === 'protocol-error' || (outcome?.kind === 'result' && outcome.isError);
      const hasFailed =
        isRefused || call.model?.result?.isError || analysis.findingsOf.get(call)?.[0]?.severity === 'error';
      for (const tool of [call.modelTool, call.serverTool]) {
        if (!tool) continue;
        const tally = getOrCreate(usage, tool, () => ({ calls: 0, failed: 0 }));
        tally.calls++;
        if (hasFailed) tally.failed++;
      }
    }
    const current = latestOf(analysis.tools.filter((tool) => !twins.has(tool)));
    const latest = latestOf(analysis.tools);
    return { pairs, usage, current, earlier: new Set(analysis.tools.filter((tool) => !latest.has(tool))) };
  });
}
