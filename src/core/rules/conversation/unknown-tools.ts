import { getOrCreate } from '../../collections';
import { toolKey } from '../../run/catalog';
import type { Call, ModelHop, ServerHop, ToolSet } from '../../run/run';
import { quote } from '../../text';
import { errorText } from '../explain/error-text';
import { reportsUnknownTool } from '../explain/error-wording';
import { ToolNames, type NameSuggestion } from '../explain/tool-names';
import { modelToolsLacking, serverToolsLacking } from '../explain/unknown-tools';
import { defineRules, type Problem } from '../rule';

type UnknownTool = Problem<'conversation/unknown-tool'>;

const namesCache = new WeakMap<ToolSet, ToolNames>();

function suggest(name: string, toolSet: ToolSet): NameSuggestion {
  return getOrCreate(namesCache, toolSet, () => new ToolNames([...toolSet.tools.keys()])).suggest(name);
}

/** `sentName` is the name in `tools/call`, where the client made the mistake. */
function toProblem(call: Call, clause: string, { advice }: NameSuggestion, sentName?: string): UnknownTool {
  const name = quote(sentName ?? call.name, 130);
  return {
    rule: 'conversation/unknown-tool',
    message: `${call.model && sentName === undefined ? 'The model' : 'The client'} called ${name}, ${clause}. ${advice}`,
    retry: `There is no tool named ${name}. ${advice}`,
    call,
    place: call.model?.step.node ?? call.server?.invocation.node,
  };
}

function checkModelSide(call: Call, { step, reply, exchange, result }: ModelHop): UnknownTool | undefined {
  const toolSet = modelToolsLacking(call);
  if (!toolSet) return undefined;
  const suggestion = suggest(toolKey(step), toolSet);
  const problem = toProblem(call, 'which is not among the tools that it was offered', suggestion);
  if (reply) return exchange.request?.isFullBody ? problem : { ...problem, severity: 'warning' };
  // A history may have correct calls of tools that were removed later.
  const hasFailed = !result || errorText(call) !== undefined || reportsUnknownTool(result.content?.passage.text);
  if (!call.modelTool && (hasFailed || suggestion.nearest !== undefined)) return { ...problem, severity: 'warning' };
  const clause = 'which this request does not offer, though an earlier one may have';
  return { ...toProblem(call, clause, suggestion), severity: 'note' };
}

function checkServerSide(call: Call, { invocation: { name }, result }: ServerHop): UnknownTool | undefined {
  const toolSet = serverToolsLacking(call);
  if (!toolSet) return undefined;
  const suggestion = suggest(name, toolSet);
  if (result && errorText(call) === undefined) {
    const clause = 'which the server ran although its tools/list leaves it out';
    return { ...toProblem(call, clause, suggestion, name), severity: 'note' };
  }
  const problem = toProblem(call, "which the server's latest tools/list does not have", suggestion, name);
  return result ? problem : { ...problem, severity: 'warning' };
}

export const unknownTools = defineRules({
  phase: 'conversation',
  rules: {
    'conversation/unknown-tool': { severity: 'error', confirmedBy: ['unknown-tool'], explains: ['unknown-tool'] },
  },
  *check({ checks, tools }) {
    const listed = tools.filter(({ side }) => side === 'server');
    let listing: ToolSet | undefined;
    for (const call of checks.keys()) {
      const { model, server } = call;
      const problem = (model && checkModelSide(call, model)) ?? (server && checkServerSide(call, server));
      if (problem) yield problem;
      if (listed.length === 0 || call.modelTool || call.serverTool || server?.toolSet || model?.toolSet) continue;
      // With only a listing pasted, the model may have had other tools too, so only a near miss is reported.
      listing ??= { tools: new Map(listed.map((tool) => [tool.name, tool])), isComplete: false };
      const suggestion = suggest(call.name, listing);
      if (suggestion.nearest)
        yield { ...toProblem(call, 'which the server does not list', suggestion), severity: 'warning' };
    }
  },
});
