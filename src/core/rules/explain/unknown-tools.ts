import { toolKey } from '../../run/catalog';
import type { Call, ToolSet } from '../../run/run';
import { errorText } from './error-text';
import { reportsUnknownTool } from './error-wording';

/** The model's complete list of tools, if the called tool is not in it. */
export function modelToolsLacking({ model }: Call): ToolSet | undefined {
  if (!model?.toolSet?.isComplete || model.step.kind === 'hosted') return undefined;
  return model.toolSet.tools.has(toolKey(model.step)) ? undefined : model.toolSet;
}

/** The server's complete list of tools, if the called tool is not in it. */
export function serverToolsLacking(call: Call): ToolSet | undefined {
  const { toolSet, invocation } = call.server ?? {};
  if (!toolSet?.isComplete || !invocation?.name || toolSet.tools.has(invocation.name)) return undefined;
  // In a log that does not identify its servers, the latest list may be another server's.
  return call.serverTool && !reportsUnknownTool(errorText(call)) ? undefined : toolSet;
}
