import { getOrCreate } from '../../core/collections';
import type { Tool } from '../../core/formats/events';
import type { Analysis } from '../../core/rules/analysis';
import { matchServerTools } from '../../core/rules/definitions/drift';
import { toolKey } from '../../core/run/catalog';

/** Facts about a run's tools that several views need. */
interface ToolFacts {
  /** The model's and the server's definition of the same tool. Both are keys. */
  pairs: Map<Tool, [model: Tool, server: Tool]>;
  usage: Map<Tool, { calls: number; failed: number }>;
  /** Each tool once: its latest definition, and the server's if the model has one too. */
  current: Set<Tool>;
  /** Definitions that a later one on the same side has replaced. */
  earlier: Set<Tool>;
}

const cache = new WeakMap<Analysis, ToolFacts>();

function latestOf(tools: readonly Tool[]): Set<Tool> {
  return new Set(new Map(tools.map((tool) => [`${tool.side} ${toolKey(tool)}`, tool])).values());
}

export function toolFactsOf(analysis: Analysis): ToolFacts {
  return getOrCreate(cache, analysis, () => {
    const serverTools = matchServerTools(analysis);
    const pairs: ToolFacts['pairs'] = new Map();
    for (const pair of serverTools) for (const tool of pair) pairs.set(tool, pair);
    const usage: ToolFacts['usage'] = new Map();
    for (const call of analysis.calls) {
      const result = call.server?.result;
      const isServerError = result?.kind === 'protocol-error' || (result?.kind === 'result' && result.isError);
      const hasFailed =
        isServerError || call.model?.result?.isError || analysis.findingsOf.get(call)?.[0]?.severity === 'error';
      for (const tool of [call.modelTool, call.serverTool]) {
        if (!tool) continue;
        const counts = getOrCreate(usage, tool, () => ({ calls: 0, failed: 0 }));
        counts.calls++;
        if (hasFailed) counts.failed++;
      }
    }
    const current = latestOf(analysis.tools.filter((tool) => !serverTools.has(tool)));
    const latest = latestOf(analysis.tools);
    return { pairs, usage, current, earlier: new Set(analysis.tools.filter((tool) => !latest.has(tool))) };
  });
}
