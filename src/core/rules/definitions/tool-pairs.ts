import type { Schema, Tool } from '../../formats/events';
import { byServerName, normalizeName } from '../../run/names';
import type { Traffic } from '../../run/run';
import { areEquivalent } from '../../schema/compare';

/** The two input schemas of one tool: the one that the model was given, and the one that the MCP server lists. */
export interface SchemaPair {
  /** The model's definition. */
  tool: Tool;
  model: Schema;
  server: Schema;
}

/** Maps each tool that a model was given to the MCP tool that it calls. */
export function matchServerTools({ tools, calls }: Traffic): Map<Tool, Tool> {
  const listed = new Map(tools.flatMap((tool) => (tool.side === 'server' ? [[normalizeName(tool.name), tool]] : [])));
  const matches = new Map<Tool, Tool>();
  for (const tool of listed.size > 0 ? tools : []) {
    const match = tool.side === 'model' && tool.kind === 'function' && byServerName(listed, tool.name);
    if (match) matches.set(tool, match);
  }
  // If a tool was listed several times, a call shows which listing was current.
  for (const { modelTool, serverTool } of calls) if (modelTool && serverTool) matches.set(modelTool, serverTool);
  return matches;
}

/** Returns undefined if a schema is missing or incomplete. */
export function schemaPairOf(tool: Tool, { input: server }: Tool): SchemaPair | undefined {
  const model = tool.input;
  return model && server && !model.node.hasGap() && !server.node.hasGap() ? { tool, model, server } : undefined;
}

export function hasDrift({ tool, model, server }: SchemaPair): boolean {
  return !areEquivalent(model, server, tool.strict);
}
