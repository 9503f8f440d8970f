import type { ModelRequest, Step, TextStep } from '../formats/events';
import { setMember, stringify, type Exact } from '../json/exact';
import { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import type { Exchange, Run } from '../run/run';
import { asJsonSchema } from '../schema/gemini';
import type { Comparer } from './compare';
import { unpairedResultValue } from './results';
import type { FilterScope } from './scope';
import { comparePart, payloadNode, singlePartEntry, toNode, type DiffEntry } from './entry';

/** In a path pattern, this replaces the tool name for aspects of the run. */
const RUN_OWNER = '(run)';

type Section = 'setup' | 'ending';

/** A property of a run other than its calls and tools, such as the model or the system prompt. */
interface Aspect {
  title: string;
  part: string;
  /** All values that the aspect has during the run. */
  read: (run: Run) => unknown[];
  /** Compare it only if both runs have it, because many captures omit it. */
  needsBoth?: boolean;
}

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

/** An alias such as `latest` can refer to a different model in each run, so the model in the reply is compared too. */
function repliedModel({ request, replies: [reply] }: Exchange): string | undefined {
  return (request?.model ?? reply?.model) === reply?.model ? undefined : reply?.model;
}

/** Collects the distinct values that `read` returns. It may return one value, a list, or undefined. */
function perExchange(read: (exchange: Exchange) => unknown): Aspect['read'] {
  return ({ exchanges }) => distinct(exchanges.flatMap(read));
}

function perRequest(read: (request: ModelRequest) => unknown): Aspect['read'] {
  return perExchange(({ request }) => request && read(request));
}

/** The fields beside an error's message, such as its code. The id of the request differs in every run. */
function errorDetailsOf({ error }: Exchange): JsonObject | undefined {
  if (!(error?.place instanceof JsonNode)) return undefined;
  const body =
    error.place.object('error') ?? (typeof error.place.value === 'string' ? error.place.parent : error.place);
  const details: JsonObject = {};
  for (const { key, exact } of body?.children() ?? [])
    if (exact !== null && !/^(?:message|(?:request_?)?id)$/i.test(String(key))) setMember(details, key, exact);
  return Object.keys(details).length > 0 ? details : undefined;
}

const answerSchemaOf = ({ answerSchema }: ModelRequest): unknown => answerSchema && [asJsonSchema(answerSchema).exact];
const systemPromptOf = ({ steps }: ModelRequest): string | undefined =>
  textsOf(steps, 'system').join('\n') || undefined;
const earlyStopsOf = ({ replies }: Exchange): unknown[] =>
  replies.map(({ stop }) => (stop?.kind === 'finished' ? undefined : stop?.kind));
const unpairedResultsOf = ({ unpairedResults }: Run): unknown[] => unpairedResults.map(unpairedResultValue);
const builtinCallsOf = ({ builtinCalls }: Run): unknown[] =>
  builtinCalls.map((call) => ({ tool: call.name, arguments: payloadNode(call.arguments).exact }));

const ASPECTS: Record<Section, Aspect[]> = {
  setup: [
    { title: 'Model', part: 'model', read: perExchange(({ request, replies }) => request?.model ?? replies[0]?.model) },
    { title: 'Model that replied', part: 'repliedModel', read: perExchange(repliedModel), needsBoth: true },
    { title: 'Settings', part: 'settings', read: perRequest(settingsOf) },
    { title: 'System prompt', part: 'system', read: perRequest(systemPromptOf) },
    { title: 'User messages', part: 'user', read: perRequest(({ steps }) => textsOf(steps, 'user')) },
    { title: 'Answer schema', part: 'answerSchema', read: perRequest(answerSchemaOf) },
  ],
  ending: [
    { title: 'Built-in calls', part: 'builtinCalls', read: builtinCallsOf },
    { title: 'Results with no request', part: 'looseResults', read: unpairedResultsOf },
    { title: 'Provider errors', part: 'errors', read: perExchange(({ error }) => error?.message) },
    { title: 'Error details', part: 'errorDetails', read: perExchange(errorDetailsOf) },
    { title: 'Early stop', part: 'stop', read: perExchange(earlyStopsOf) },
    { title: 'Final answer', part: 'answer', read: finalAnswer },
  ],
};

/** One entry for each aspect that either run has. It is compared as a list only if it has several values. */
export function diffAspects(kind: Section, a: Run, b: Run, comparer: Comparer, scope: FilterScope): DiffEntry[] {
  return ASPECTS[kind].flatMap(({ title, part, read, needsBoth }) => {
    const sides = [read(a), read(b)];
    const isList = sides.some(({ length }) => length > 1);
    const [before, after] = sides.map((all) => (all.length > 0 ? toNode(isList ? all : all[0]) : undefined));
    if (needsBoth ? !before || !after : !before && !after) return [];
    return singlePartEntry(kind, title, comparePart(comparer, scope, RUN_OWNER, [part, before, after]));
  });
}
