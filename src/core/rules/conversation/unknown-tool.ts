import { getOrCreate } from '../../collections';
import { findTemplateToken } from '../../formats/template-tokens';
import { toolKey } from '../../run/catalog';
import { normalizeName, serverNamesFor } from '../../run/names';
import type { Call, ModelHop, ToolSet, Run, ServerHop } from '../../run/run';
import { nearestName } from '../../schema/nearest-name';
import { list, quote, shorten } from '../../text';
import { errorText, reportsUnknownTool } from '../explain/error-text';
import type { Finding, Severity } from '../finding';

interface Suggestion {
  nearest?: string;
  /** A sentence on what to call instead. */
  advice: string;
}

const suggestions = new WeakMap<ToolSet, Map<string, Suggestion>>();

const wordsOf = (name: string): string =>
  name
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .toSorted()
    .join();

function isRunOn(name: string, start: string): boolean {
  return name.startsWith(start) && (name.startsWith(start, start.length) || /[\s({:]/.test(name.charAt(start.length)));
}

/** The one name that differs only by a server's prefix or the order of its words, or that was doubled or run on. */
function akin(name: string, names: readonly string[]): string | undefined {
  const [stems, words] = [serverNamesFor(name), wordsOf(name)];
  const kin = names.filter(
    (other) =>
      stems.includes(normalizeName(other)) ||
      serverNamesFor(other).includes(stems[0]!) ||
      wordsOf(other) === words ||
      isRunOn(name, other),
  );
  return kin.length === 1 ? kin[0] : undefined;
}

function suggest(name: string, offer: ToolSet): Suggestion {
  return getOrCreate(
    getOrCreate(suggestions, offer, () => new Map<string, Suggestion>()),
    name,
    () => {
      const names = [...offer.tools.keys()];
      const nearest = nearestName(name, names) ?? akin(shorten(name, 200), names);
      if (nearest !== undefined) return { nearest, advice: `The nearest name is ${nearest}.` };
      return { advice: names.length > 0 ? `The tools are ${list(names)}.` : 'There are no tools.' };
    },
  );
}

function finding(call: Call, severity: Severity, problem: string, { advice }: Suggestion, sentAs?: string): Finding {
  const name = quote(sentAs ?? call.name, 130);
  return {
    rule: 'conversation/unknown-tool',
    severity,
    message: `${call.model && sentAs === undefined ? 'The model' : 'The client'} called ${name}, ${problem}. ${advice}`,
    retry: `There is no tool named ${name}. ${advice}`,
    call,
    place: call.model?.step.node ?? call.server?.invocation.node,
  };
}

function notOffered(call: Call, { step, toolSet, reply, exchange, result }: ModelHop): Finding | undefined {
  if (!toolSet?.isComplete || step.kind === 'hosted' || toolSet.tools.has(toolKey(step))) return undefined;
  const suggestion = suggest(toolKey(step), toolSet);
  const problem = 'which is not among the tools that it was offered';
  if (reply) return finding(call, exchange.request?.isFullBody ? 'error' : 'warning', problem, suggestion);
  // A history may hold calls of tools that have been withdrawn since.
  const isSuspect =
    !call.modelTool &&
    (suggestion.nearest !== undefined ||
      !result ||
      errorText(call) !== undefined ||
      reportsUnknownTool(result.content?.passage.text));
  return isSuspect
    ? finding(call, 'warning', problem, suggestion)
    : finding(call, 'note', 'which this request does not offer, though an earlier one may have', suggestion);
}

function notListed(call: Call, { toolSet, invocation, result }: ServerHop): Finding | undefined {
  if (!toolSet?.isComplete || toolSet.tools.has(invocation.name) || invocation.name === '') return undefined;
  const error = errorText(call);
  // The listing may be another server's, in a log that does not tell servers apart.
  if (call.serverTool && !reportsUnknownTool(error)) return undefined;
  const suggestion = suggest(invocation.name, toolSet);
  const isServed = result !== undefined && error === undefined;
  const problem = isServed
    ? 'which the server ran although its tools/list leaves it out'
    : "which the server's latest tools/list does not have";
  return finding(call, isServed ? 'note' : result ? 'error' : 'warning', problem, suggestion, invocation.name);
}

/** The finding on a call whose name is not on offer. A name with a template token in it has a rule of its own. */
export function unknownTool(call: Call): Finding | undefined {
  const { model, server } = call;
  const found = (model && notOffered(call, model)) ?? (server && notListed(call, server));
  return found && !findTemplateToken(call.name) ? found : undefined;
}

export function* unknownTools({ calls, tools }: Run): Generator<Finding> {
  const listed = tools.filter(({ side }) => side === 'server');
  const listing: ToolSet = { tools: new Map(listed.map((tool) => [tool.name, tool])), isComplete: false };
  for (const call of calls) {
    const found = unknownTool(call);
    if (found) yield found;
    // With only a listing pasted, the model may have had other tools too. A near miss is still telling.
    if (
      found ||
      listed.length === 0 ||
      call.modelTool ||
      call.serverTool ||
      call.server?.toolSet ||
      call.model?.toolSet
    )
      continue;
    const suggestion = suggest(call.name, listing);
    if (suggestion.nearest && !findTemplateToken(call.name))
      yield finding(call, 'warning', 'which the server does not list', suggestion);
  }
}
