import type { Tool } from '../../formats/events';
import type { Exchange } from '../../run/run';
import { count, list, shorten } from '../../words';
import type { Finding } from '../finding';

export function undescribed(tools: readonly Tool[]): Finding[] {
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

/** The same tools in another order, from one request to the next. */
export function reordered(exchanges: readonly Exchange[]): Finding[] {
  const moved: [now: Tool, before: Tool][] = [];
  let before: Tool[] = [];
  for (const { request } of exchanges) {
    const tools = request?.isWhole ? request.tools : undefined;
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
