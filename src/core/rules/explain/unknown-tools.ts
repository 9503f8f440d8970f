import { toolKey } from '../../run/catalog';
import { normalizeName, serverNamesFor } from '../../run/names';
import type { Call, ToolSet } from '../../run/run';
import { nearestName } from '../../schema/nearest-name';
import { list, shorten } from '../../text';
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

export interface NameSuggestion {
  nearest?: string;
  /** A sentence that says what to call instead. */
  advice: string;
}

function sortedWords(name: string): string {
  const words = name.toLowerCase().split(/[^a-z\d]+/);
  return words.toSorted().join();
}

/** Whether `name` is `start` written twice, or followed by its arguments. */
function extendsName(name: string, start: string): boolean {
  return name.startsWith(start) && (name.startsWith(start, start.length) || /[\s({:]/.test(name.charAt(start.length)));
}

/** The only name that differs just by a server's prefix, the order of its words, or text appended to it. */
function relatedName(name: string, names: readonly string[]): string | undefined {
  const [unprefixed, normalized, words] = [serverNamesFor(name), normalizeName(name), sortedWords(name)];
  const related = names.filter(
    (other) =>
      unprefixed.includes(normalizeName(other)) ||
      serverNamesFor(other).includes(normalized) ||
      sortedWords(other) === words ||
      extendsName(name, other),
  );
  return related.length === 1 ? related[0] : undefined;
}

export function suggestToolName(name: string, names: readonly string[]): NameSuggestion {
  const nearest = nearestName(name, names) ?? relatedName(shorten(name, 200), names);
  if (nearest !== undefined) return { nearest, advice: `The nearest name is ${nearest}.` };
  return { advice: names.length > 0 ? `The tools are ${list(names)}.` : 'There are no tools.' };
}
