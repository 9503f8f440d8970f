import type { Tool } from '../../formats/events';
import { count, list, shorten } from '../../text';
import { defineRules, toFinding, type RuleFinding } from '../rule';

const DESCRIPTION_RULES = { 'definition/no-description': { severity: 'note' } } as const;

export function missingDescriptions(tools: readonly Tool[]): RuleFinding<'definition/no-description'>[] {
  const undescribed = tools.filter(
    ({ kind, description, node }) => kind !== 'builtin' && !description?.trim() && !node.hasGap(),
  );
  const [first] = undescribed;
  if (!first) return [];
  const names = [...new Set(undescribed.map(({ name }) => name))];
  const message = `${list(names.map((name) => shorten(name, 100)))} ${names.length === 1 ? 'has' : 'have'} no description. A model needs it to choose a tool.`;
  const tool = names.length === 1 ? first.name : undefined;
  return [toFinding(DESCRIPTION_RULES, { rule: 'definition/no-description', message, tool, place: first.node })];
}

export const toolDescriptions = defineRules({
  phase: 'definition',
  rules: DESCRIPTION_RULES,
  check({ tools, calls }) {
    // A tool that was called is skipped, because the model found it without a description.
    const called = new Set<string | undefined>();
    for (const { modelTool, serverTool } of calls) called.add(modelTool?.name).add(serverTool?.name);
    return missingDescriptions(tools.filter(({ name }) => !called.has(name)));
  },
});

/** If two lists have the same tools in a different order, the tools at the first position that differs. */
function firstReordering(before: readonly Tool[], after: readonly Tool[]): { from: Tool; to: Tool } | undefined {
  if (before.length !== after.length) return undefined;
  const index = after.findIndex(({ name }, i) => name !== before[i]?.name);
  const [from, to] = [before[index], after[index]];
  if (!from || !to) return undefined;
  const names = new Set(before.map(({ name }) => name));
  return after.every(({ name }) => names.has(name)) ? { from, to } : undefined;
}

export const toolOrder = defineRules({
  phase: 'definition',
  rules: { 'definition/order': { severity: 'note' } },
  *check({ exchanges }) {
    if (exchanges.length < 2) return;
    const lists = exchanges.flatMap(({ request }) => (request?.isFullBody && request.tools ? [request.tools] : []));
    const changes = lists.flatMap((tools, index) => firstReordering(lists[index - 1] ?? [], tools) ?? []);
    if (!changes[0]) return;
    const { from, to } = changes[0];
    const message = `The order of the tools changes in ${count(changes.length, 'request')}: ${shorten(to.name, 100)} is where ${shorten(from.name, 100)} was. Tools come first in the prompt, so this prevents prompt caching. Sort them.`;
    yield { rule: 'definition/order', message, place: to.node };
  },
});
