import { getOrCreate } from '../../collections';
import type { Tool } from '../../formats/events';
import { equal } from '../../json/exact';
import { toolKey } from '../../run/catalog';
import type { Exchange } from '../../run/run';
import { count, list, shorten } from '../../text';
import type { Finding } from '../finding';
import type { SentDefinitions } from './sent-definitions';

export function missingDescriptions(tools: readonly Tool[]): Finding[] {
  const bare = tools.filter(
    ({ kind, description, node }) => kind !== 'builtin' && !description?.trim() && !node.hasGap(),
  );
  const names = [...new Set(bare.map(({ name }) => name))];
  if (names.length === 0) return [];
  const message = `${list(names.map((name) => shorten(name, 100)))} ${names.length === 1 ? 'has' : 'have'} no description, which is what a model chooses a tool by.`;
  return [
    {
      rule: 'definition/no-description',
      severity: 'note',
      message,
      tool: names.length === 1 ? names[0] : undefined,
      place: bare[0]!.node,
    },
  ];
}

/** Two different tools under one name in a request, which is a fault whoever gets it. */
export function duplicateNames(sendings: readonly SentDefinitions[]): Finding[] {
  const findings = new Map<string, Finding>();
  for (const { request } of sendings) {
    const seen = new Map<string, Tool>();
    for (const tool of request.tools ?? []) {
      const first = getOrCreate(seen, toolKey(tool), () => tool);
      if (first.node.parent?.value !== tool.node.parent?.value || equal(first.node.exact, tool.node.exact)) continue;
      const message = `Two different tools are named ${shorten(tool.name, 200)} in one request, so a call cannot say which it means. Rename one.`;
      findings.set(tool.name, {
        rule: 'definition/duplicate',
        severity: 'warning',
        message,
        tool: tool.name,
        place: tool.node,
      });
    }
  }
  return [...findings.values()];
}

/** The same tools in another order, from one request to the next. */
export function changedOrder(exchanges: readonly Exchange[]): Finding[] {
  const moved: [now: Tool, before: Tool][] = [];
  let before: readonly Tool[] = [];
  for (const { request } of exchanges) {
    const tools = request?.isFullBody ? request.tools : undefined;
    if (!tools) continue;
    const index = tools.length === before.length ? tools.findIndex(({ name }, i) => name !== before[i]!.name) : -1;
    const names = index === -1 ? undefined : new Set(before.map(({ name }) => name));
    if (names && tools.every(({ name }) => names.has(name))) moved.push([tools[index]!, before[index]!]);
    before = tools;
  }
  if (moved.length === 0) return [];
  const [now, then] = moved[0]!;
  const message = `The order of the tools changes in ${count(moved.length, 'request')}: ${shorten(now.name, 100)} stands where ${shorten(then.name, 100)} stood. Tools open the prompt, so this defeats prompt caching. Sort them.`;
  return [{ rule: 'definition/order', severity: 'note', message, place: now.node }];
}
