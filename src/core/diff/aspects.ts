import type { ModelReply, ModelRequest, Step, TextStep } from '../formats/events';
import { setMember, stringify, type Exact } from '../json/exact';
import type { Json, JsonObject } from '../json/value';
import type { Run } from '../run/run';
import { asJsonSchema } from '../schema/gemini';
import type { Comparer } from './compare';
import { unpairedResultValue } from './results';
import type { FilterScope } from './scope';
import { comparePart, payloadNode, singlePartEntry, toNode, type DiffEntry } from './entry';

/** In a path pattern, this replaces the tool name for aspects of the run. */
const RUN_OWNER = '(run)';

/** A property of a run other than its calls and tools, such as the model or the system prompt. */
interface Aspect {
  kind: 'setup' | 'ending';
  title: string;
  part: string;
  /** All values that the aspect has during the run. */
  read(run: Run): unknown[];
  /** Compare it only if both runs have it, because many captures omit it. */
  needsBoth?: boolean;
}

const requestsOf = ({ exchanges }: Run): ModelRequest[] => exchanges.flatMap(({ request }) => request ?? []);
const repliesOf = ({ exchanges }: Run): ModelReply[] => exchanges.flatMap(({ replies }) => replies);

function distinct<T>(values: (T | undefined)[]): T[] {
  const keyed = values.map((value) => [typeof value === 'string' ? value : stringify(value, true), value] as const);
  return [...new Map(keyed).values()].filter((value) => value !== undefined);
}

function textsOf(steps: readonly Step[], role: TextStep['role']): string[] {
  return steps.flatMap((step) => (step.type === 'text' && step.role === role && step.text.text) || []);
}

function settingsOf({ settings, toolChoice }: ModelRequest): JsonObject | undefined {
  const all: JsonObject = {};
  for (const [name, node] of settings) if (node.value !== null) setMember(all, name, node.exact);
  if (toolChoice) {
    const { mode, names, single } = toolChoice;
    all.tool_choice =
      names || single ? ({ mode, names: names && [...names], single: single || undefined } as Json) : mode;
  }
  return Object.keys(all).length > 0 ? all : undefined;
}

/** The assistant's last text. It is in a reply, or at the end of a request if that is a saved conversation. */
function finalAnswer({ exchanges }: Run): Exact[] {
  const { request, replies = [] } =
    exchanges.findLast((exchange) => exchange.replies[0] ?? exchange.request?.steps[0]) ?? {};
  return (request && replies.length === 0 ? [request] : replies).flatMap(({ steps }) => {
    const isBeforeAnswer = (step: Step): boolean => step.type !== 'text' || step.role === 'user';
    return textsOf(steps.slice(steps.findLastIndex(isBeforeAnswer) + 1), 'assistant').join('') || [];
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
    // An alias such as `latest` can refer to a different model in each run.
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
    read: (run) => run.builtinCalls.map((call) => ({ tool: call.name, arguments: payloadNode(call.arguments).exact })),
  },
  {
    kind: 'ending',
    title: 'Results with no request',
    part: 'looseResults',
    read: (run) => run.unpairedResults.map(unpairedResultValue),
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

/** One entry for each aspect that either run has. It is compared as a list only if it has several values. */
export function diffAspects(a: Run, b: Run, comparer: Comparer, scope: FilterScope): DiffEntry[] {
  return ASPECTS.flatMap((aspect): DiffEntry[] => {
    const sides = [aspect.read(a), aspect.read(b)];
    const isList = sides.some(({ length }) => length > 1);
    const [before, after] = sides.map((values) =>
      values.length > 0 ? toNode(isList ? values : values[0]) : undefined,
    );
    if (aspect.needsBoth ? !before || !after : !before && !after) return [];
    const part = comparePart(comparer, scope, RUN_OWNER, [aspect.part, before, after]);
    return [singlePartEntry(aspect.kind, aspect.title, part)];
  });
}
