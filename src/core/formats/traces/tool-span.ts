import { Payload } from '../../json/payload';
import { LIMITS } from '../../limits';
import { unknownArguments } from '../common/arguments';
import { parseIfJsonText } from '../common/definitions';
import { field, stringAt } from '../common/fields';
import { callStep, resultStep } from '../common/steps';
import type { CallStep, Draft, FormatId, ModelReply, ResultStep } from '../events';
import { fieldsOf } from '../langchain/messages';
import type { ModelSpan } from './model-span';
import type { TraceSpan } from './span';

interface OpenCall {
  call: CallStep;
  reply: Draft<ModelReply>;
}

/** LangChain logs a tool's output as a message, which has the id of the call. */
function resultOf({ output, error, callId, location }: TraceSpan): ResultStep | undefined {
  const value = parseIfJsonText(output);
  const fields = value && fieldsOf(value);
  const messageId = stringAt(fields, 'tool_call_id');
  const content = error ?? (messageId === undefined ? output : field(fields, 'content'));
  const isError = error !== undefined || (messageId !== undefined && stringAt(fields, 'status') === 'error');
  return content && resultStep(location.path.node, messageId ?? callId, undefined, content, isError || undefined);
}

/** For a tool span that is the only record of its call. */
export function standaloneCall(span: TraceSpan, format: FormatId): ModelReply {
  const [{ node }, result] = [span.location.path, resultOf(span)];
  const written = span.input ? Payload.of(span.input) : unknownArguments(node);
  // The input of a tool that takes one string is not JSON.
  const call = callStep(node, result?.id ?? span.callId, span.name, written, written.node ? 'function' : 'freeform');
  return { type: 'reply', format, node, steps: result ? [call, result] : [call], isExcerpt: true };
}

/** Adds the results of a trace's tool spans to the replies that have their calls. */
export class ToolResults {
  private open: OpenCall[] = [];
  /** The results in later requests, by call id. A span has the stack trace where the model got a short message. */
  private readonly sent = new Map<string | undefined, ResultStep>();

  constructor(modelSpans: ModelSpan[]) {
    const results = modelSpans.flatMap(({ request }) => request?.steps.filter((step) => step.type === 'result') ?? []);
    for (const result of results.reverse()) this.sent.set(result.id, result);
    this.sent.delete(undefined);
    // An id that several calls have does not identify a result.
    const seenIds = new Set<string | undefined>();
    for (const step of modelSpans.flatMap(({ reply }) => reply?.steps.filter((one) => one.type === 'call') ?? [])) {
      if (seenIds.has(step.id)) this.sent.delete(step.id);
      seenIds.add(step.id);
    }
  }

  addCalls(reply: Draft<ModelReply> | undefined): void {
    const added = reply?.steps.filter((step) => step.type === 'call').map((call) => ({ call, reply })) ?? [];
    this.open = [...this.open.slice(-LIMITS.resultCandidates), ...added];
  }

  /** Returns false if the span belongs to no call. Older integrations log a tool as a plain span with its name. */
  addResult(span: TraceSpan): boolean {
    const result = this.open.length > 0 ? resultOf(span) : undefined;
    const found = this.find(span, result?.id ?? span.callId);
    if (!found) return false;
    if (!result) return true;
    const { call, reply } = found;
    this.open.splice(this.open.indexOf(found), 1);
    const sent = this.sent.get(call.id);
    const isError = result.isError ?? sent?.isError;
    reply.steps = [...reply.steps, { ...(sent ?? result), id: call.id, name: call.name, isError }];
    return true;
  }

  private find({ kind, name = '', input }: TraceSpan, id: string | undefined): OpenCall | undefined {
    // The name may have a prefix, as in "execute_tool tide".
    const named = this.open.filter(({ call }) => name === call.name || name.endsWith(` ${call.name}`));
    const written = input && Payload.of(input);
    return (
      (kind === 'tool' ? this.open : named).findLast(({ call }) => id !== undefined && call.id === id) ??
      named.findLast(({ call }) => written && call.arguments.equals(written)) ??
      named[0]
    );
  }
}
