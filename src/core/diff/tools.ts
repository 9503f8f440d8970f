import type { Tool } from '../formats/events';
import type { JsonNode } from '../json/node';
import type { CheckedRun } from '../rules/checks';
import { toolKey } from '../run/catalog';
import { asJsonSchema } from '../schema/gemini';
import type { Comparer } from './compare';
import { impactOf } from './impact';
import type { Scope } from './scope';
import { compareParts, statusOf, toNode, type Subject } from './subject';
import { pairInTurn } from './subsequence';

/** What every format can say of a tool. */
function portable({ description, input, output, strict }: Tool): JsonNode | undefined {
  const [parameters, outputSchema] = [input, output].map((schema) => schema && asJsonSchema(schema).exact);
  return toNode({ description, parameters, outputSchema, strict: strict || undefined });
}

/** Pairs definitions by name: on the same mount where there is one, and a tool's later versions in turn. */
function pairTools(a: Tool[], b: Tool[]): [Tool | undefined, Tool | undefined][] {
  const partners = new Map<Tool, Tool>();
  const unpaired = new Set(a);
  for (const keyOf of [(tool: Tool) => `${tool.side} ${toolKey(tool)}`, toolKey]) {
    const [left, right] = [[...unpaired], b.filter((tool) => !partners.has(tool))];
    for (const [i, j] of pairInTurn(left.map(keyOf), right.map(keyOf))) {
      partners.set(right[j]!, left[i]!);
      unpaired.delete(left[i]!);
    }
  }
  return [
    ...b.map((tool): [Tool | undefined, Tool] => [partners.get(tool), tool]),
    ...[...unpaired].map((tool): [Tool, undefined] => [tool, undefined]),
  ];
}

/** One subject for each definition. Two of one format are compared whole, and others by what they have in common. */
export async function diffTools(a: CheckedRun, b: CheckedRun, comparer: Comparer, scope: Scope): Promise<Subject[]> {
  const mountsInB = new Set(b.tools.map(({ side }) => side));
  const namesInB = new Set(b.tools.map(toolKey));
  const subjects: Subject[] = [];
  for (const [before, after] of pairTools(a.tools, b.tools)) {
    const tool = (after ?? before)!;
    const isWhole = !before || !after || before.format === after.format;
    const [x, y] = [before, after].map((one) => one && (isWhole ? one.node : portable(one)));
    const part = tool.side === 'server' ? 'mcpDefinition' : 'definition';
    const parts = compareParts(comparer, scope, tool.name, [[part, x, y]]);
    const subject: Subject = { kind: 'tool', name: toolKey(tool), status: statusOf(parts), parts };
    if (subject.status === 'changed') subject.impact = await impactOf(before!, after!, b.validator);
    // A tool may only be missing from the paste, unless B shows others in its place.
    if (subject.status === 'removed' && mountsInB.has(tool.side) && !namesInB.has(subject.name)) {
      subject.impact = { verdict: 'breaking', reasons: [] };
    }
    subjects.push(subject);
  }
  return subjects;
}
