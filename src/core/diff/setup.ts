import type { ModelReply, ModelRequest, Step, TextStep } from '../formats/events';
import { setMember, stringify, type Exact } from '../json/exact';
import type { Json, JsonObject } from '../json/value';
import type { Run } from '../run/run';
import { asJsonSchema } from '../schema/gemini';
import type { Comparer } from './compare';
import { looseValue } from './results';
import type { Scope } from './scope';
import { compareParts, payloadNode, statusOf, toNode, type Subject } from './subject';

/** Stands where a tool's name does in a path pattern. */
const WHOLE_RUN = '(run)';

/** Something that a run says apart from its calls and tools. */
interface Aspect {
  kind: 'setup' | 'ending';
  title: string;
  part: string;
  /** Each value that it takes in the course of the run. */
  read(run: Run): unknown[];
  /** Compared only when both runs show it, since many captures leave it out. */
  needsBoth?: boolean;
}

const requestsOf = ({ exchanges }: Run): ModelRequest[] => exchanges.flatMap(({ request }) => request ?? []);
const repliesOf = ({ exchanges }: Run): ModelReply[] => exchanges.flatMap(({ replies }) => replies);

function distinct<T>(values: (T | undefined)[]): T[] {
  const keyed = values.map((value) => [typeof value === 'string' ? value : stringify(value, true), value] as const);
  return [...new Map(keyed).values()].filter((value) => value !== undefined);
}

function textsOf(steps: Step[], role: TextStep['role']): string[] {
  return steps.flatMap((step) => (step.type === 'text' && step.role === role && step.text.text) || []);
}

function settingsOf({ settings, toolChoice }: ModelRequest): JsonObject | undefined {
  const all: JsonObject = {};
  for (const [name, node] of settings) if (node.value !== null) setMember(all, name, node.exact);
  if (toolChoice) {
    const { mode, names, single } = toolChoice;
    all.tool_choice = names || single ? ({ mode, names, single: single || undefined } as Json) : mode;
  }
  return Object.keys(all).length > 0 ? all : undefined;
}

/** The text that ends the last exchange, whether a reply brought it or the history of a saved conversation. */
function finalAnswer({ exchanges }: Run): Exact[] {
  const { request, replies = [] } = exchanges.findLast((one) => one.replies[0] ?? one.request?.steps[0]) ?? {};
  return (replies.length > 0 ? replies : request ? [request] : []).flatMap(({ steps }) => {
    const isEarlier = (step: Step): boolean => step.type !== 'text' || step.role === 'user';
    return textsOf(steps.slice(steps.findLastIndex(isEarlier) + 1), 'assistant').join('') || [];
  });
}

const ASPECTS: Aspect[] = [
  {
    kind: 'setup',
    title: 'Model',
    part: 'model',
    read: ({ exchanges }) => distinct(exchanges.map(({ request, replies }) => request?.model ?? replies[0]?.model)),
  },
  {
    kind: 'setup',
    title: 'Model that replied',
    part: 'repliedModel',
    // An alias such as `latest` can stand for another model from one day to the next.
    read: ({ exchanges }) =>
      distinct(
        exchanges.map(({ request, replies: [reply] }) =>
          (request?.model ?? reply?.model) === reply?.model ? undefined : reply?.model,
        ),
      ),
    needsBoth: true,
  },
  { kind: 'setup', title: 'Settings', part: 'settings', read: (run) => distinct(requestsOf(run).map(settingsOf)) },
  {
    kind: 'setup',
    title: 'System prompt',
    part: 'system',
    read: (run) => distinct(requestsOf(run).map(({ steps }) => textsOf(steps, 'system').join('\n') || undefined)),
  },
  {
    kind: 'setup',
    title: 'User messages',
    part: 'user',
    read: (run) => distinct(requestsOf(run).flatMap(({ steps }) => textsOf(steps, 'user'))),
  },
  {
    kind: 'setup',
    title: 'Answer schema',
    part: 'answerSchema',
    read: (run) =>
      distinct(requestsOf(run).map(({ answerSchema }) => answerSchema && asJsonSchema(answerSchema).exact)),
  },
  {
    kind: 'ending',
    title: 'Built-in calls',
    part: 'builtinCalls',
    read: (run) => run.builtinCalls.map((call) => ({ tool: call.name, arguments: payloadNode(call.arguments)!.exact })),
  },
  {
    kind: 'ending',
    title: 'Results with no request',
    part: 'looseResults',
    read: (run) => run.unpairedResults.map(looseValue),
  },
  {
    kind: 'ending',
    title: 'Provider errors',
    part: 'errors',
    read: ({ exchanges }) => distinct(exchanges.map(({ error }) => error?.message)),
  },
  {
    kind: 'ending',
    title: 'Early stop',
    part: 'stop',
    read: (run) => distinct(repliesOf(run).map(({ stop }) => (stop?.kind === 'finished' ? undefined : stop?.kind))),
  },
  { kind: 'ending', title: 'Final answer', part: 'answer', read: finalAnswer },
];

/** One subject for each aspect that either run has. An aspect is a list only where it takes several values. */
export function diffAspects(a: Run, b: Run, comparer: Comparer, scope: Scope): Subject[] {
  return ASPECTS.flatMap((aspect): Subject[] => {
    const sides = [aspect.read(a), aspect.read(b)];
    const isList = sides.some(({ length }) => length > 1);
    const [before, after] = sides.map((values) => toNode(isList && values.length > 0 ? values : values[0]));
    if (aspect.needsBoth ? !before || !after : !before && !after) return [];
    const parts = compareParts(comparer, scope, WHOLE_RUN, [[aspect.part, before, after]]);
    return [{ kind: aspect.kind, name: aspect.title, status: statusOf(parts), parts }];
  });
}
