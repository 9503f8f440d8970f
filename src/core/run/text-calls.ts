import { getOrCreate } from '../collections';
import { callStep } from '../formats/common/steps';
import type { ModelReply, ModelRequest, ResultStep, Step, TextStep, Tool } from '../formats/events';
import { findWrittenCalls } from '../formats/model-text/find';
import { textNode } from '../formats/model-text/members';
import { toolsInPrompt } from '../formats/model-text/prompt-tools';
import { readResults } from '../formats/model-text/results';
import type { AllowsType, WrittenCall } from '../formats/model-text/written-call';
import { slice } from '../json/passage';
import { Payload } from '../json/payload';
import { kindOf, shapesOf } from '../schema/meaning/shape';
import type { Call, Exchange, ToolSet, Traffic } from './run';

const isText = (step: Step | undefined, role: TextStep['role']): step is TextStep =>
  step?.type === 'text' && step.role === role;

const sourceOf = ({ passage, start, end }: WrittenCall): string => passage.text.slice(start, end);

/** Reasoning counts only when there is no other text, because it may draft a call that the model then discards. */
function textsOf({ steps }: ModelReply): TextStep[] {
  const visible = steps.filter((step) => isText(step, 'assistant')).filter(({ text }) => /\S/.test(text.text));
  if (visible.length > 0 || steps.some(({ type }) => type === 'call')) return visible;
  return steps.filter((step) => isText(step, 'reasoning'));
}

/** The results directly after the step at `index`, as messages of their own or as tagged text from the user. */
function resultsAfter(steps: readonly Step[], index: number): ResultStep[] {
  const results: ResultStep[] = [];
  for (let at = index + 1, step; (step = steps[at]); at++) {
    const tagged = isText(step, 'user') ? readResults(step.text, 0).results : [];
    if (step.type === 'result') results.push(step);
    else if (tagged.length > 0) results.push(...tagged);
    else break;
  }
  return results;
}

/** Text without markup is a call only if it names a known tool. If no tools are known, it must look exactly like one. */
function isCall(written: WrittenCall, tool: Tool | undefined, hasTools: boolean): boolean {
  if (!written.family.isBare) return true;
  if (written.family.label === 'XML') {
    const [first] = written.readArguments().node?.children() ?? [];
    return first !== undefined && tool?.input?.node.get('properties')?.has(first.key) === true;
  }
  if (written.family.label === 'JSON' && !/["'](?:\w*arg|param|\w*input)\w*["']\s*:/.test(sourceOf(written)))
    return false;
  const isExact = /^[\s[]*\{\s*"name"\s*:\s*"[^"]+"\s*,\s*"(?:arguments|parameters)"/.test(written.passage.text);
  return tool !== undefined || (!hasTools && isExact);
}

/** If the paste shortens the text, the model is not the cause of an unfinished call. */
function withGap(call: WrittenCall): WrittenCall {
  const { syntaxError, passage } = call.readArguments();
  return { ...call, error: undefined, ...(syntaxError && { readArguments: () => Payload.text(passage, true) }) };
}

/** Finds the calls that the model wrote as text in one conversation, each once. */
class TextCallFinder {
  /** By their text, because later requests repeat it in their history. */
  private readonly known = new Map<string, Call[]>();
  private promptTools: ToolSet | undefined;

  constructor(
    private readonly traffic: Traffic,
    private readonly otherTools: readonly Tool[],
  ) {}

  readHistory(exchange: Exchange, { steps }: ModelRequest): void {
    let seen: Map<string, number> | undefined;
    steps.forEach((step, index) => {
      if (!isText(step, 'assistant') || steps[index + 1]?.type === 'call') return;
      const calls = this.callsIn(step, exchange).map((written) => {
        const position = (seen ??= new Map<string, number>()).get(sourceOf(written)) ?? 0;
        seen.set(sourceOf(written), position + 1);
        return this.known.get(sourceOf(written))?.[position] ?? this.add(written, exchange);
      });
      this.setResults(calls, steps, index);
    });
  }

  readReply(exchange: Exchange, reply: ModelReply): void {
    const { steps } = reply;
    const hasCall = steps.some(({ type }) => type === 'call');
    // Some servers leave the markup in the text after they have parsed it.
    const isParsed = ({ name, family }: WrittenCall): boolean =>
      hasCall && (family.isBare || steps.some((step) => step.type === 'call' && step.name === name));
    for (const step of textsOf(reply)) {
      const written = this.callsIn(step, exchange, reply).filter((call) => !isParsed(call));
      const calls = written.map((call) => this.add(call, exchange, reply));
      this.setResults(calls, steps, steps.indexOf(step));
    }
  }

  private callsIn({ text, role, node }: TextStep, exchange: Exchange, reply?: ModelReply): WrittenCall[] {
    const calls = findWrittenCalls(text);
    if (calls.length === 0 || reply?.format === 'model-text') return calls;
    if (!exchange.toolSet && exchange.request) this.readPromptTools(exchange.request);
    const expectsJson = reply?.answerSchema ?? exchange.request?.answerSchema;
    const hasTools = this.traffic.tools.length + this.otherTools.length > 0;
    return calls
      .filter((call) => !(call.family.isBare && expectsJson) && isCall(call, this.toolFor(call, exchange), hasTools))
      .map((call) => (role === 'reasoning' ? { ...call, isInReasoning: true } : call))
      .map((call) => (node.hasGap() ? withGap(call) : call));
  }

  /** A host that parses the text itself declares the tools in its prompt. */
  private readPromptTools({ steps }: ModelRequest): void {
    if (this.promptTools) return;
    const tools = toolsInPrompt(steps);
    this.promptTools = { tools: new Map(tools.map((tool) => [tool.name, tool])), isComplete: tools.length > 0 };
    for (const tool of tools) this.traffic.tools.push(tool);
  }

  private toolFor({ name }: WrittenCall, { toolSet }: Exchange): Tool | undefined {
    const isNamed = (tool: Tool): boolean => tool.name === name;
    return toolSet?.tools.get(name) ?? this.traffic.tools.findLast(isNamed) ?? this.otherTools.findLast(isNamed);
  }

  private add(written: WrittenCall, exchange: Exchange, reply?: ModelReply): Call {
    const { name, passage, start, end } = written;
    const tool = this.toolFor(written, exchange);
    const kind = tool?.kind === 'freeform' || written.isFreeText ? 'freeform' : 'function';
    const step = callStep(
      textNode(slice(passage, start, end)),
      undefined,
      name,
      written.readArguments(typesOf(tool)),
      kind,
    );
    const toolSet = exchange.toolSet ?? (this.promptTools?.isComplete ? this.promptTools : undefined);
    const call: Call = {
      name,
      arguments: step.arguments,
      isText: true,
      model: { step, exchange, reply, toolSet, written },
      [tool?.side === 'server' ? 'serverTool' : 'modelTool']: tool,
      conversation: 0,
      origin: exchange.origin,
    };
    getOrCreate(this.known, sourceOf(written), () => []).push(call);
    this.traffic.textCalls.push(call);
    return call;
  }

  private setResults(calls: readonly Call[], steps: readonly Step[], index: number): void {
    if (calls.length === 0) return;
    const results = resultsAfter(steps, index);
    calls.forEach(({ model }, position) => {
      if (model) model.result ??= results[position];
    });
  }
}

function typesOf(tool: Tool | undefined): AllowsType | undefined {
  const root = tool?.input?.node;
  if (!root) return undefined;
  return (parameter, value) => {
    const declared = shapesOf(root, [root])
      .map((shape) => shape.property(parameter))
      .filter((schemas) => schemas.length > 0);
    if (declared.length === 0) return undefined;
    return declared.some((schemas) => shapesOf(root, schemas).some(({ kinds }) => kinds.includes(kindOf(value))));
  };
}

/** Fills a conversation's `textCalls`. `otherTools` are the definitions that were pasted alone. */
export function addTextCalls(traffic: Traffic, otherTools: readonly Tool[]): void {
  const finder = new TextCallFinder(traffic, otherTools);
  for (const exchange of traffic.exchanges) {
    if (exchange.request) finder.readHistory(exchange, exchange.request);
    for (const reply of exchange.replies) finder.readReply(exchange, reply);
  }
  if (traffic.textCalls.length === 0) return;
  // A provider rejects a result whose call is only text, but in a training row the two belong together.
  const results = new Set<Step | undefined>(traffic.textCalls.map(({ model }) => model?.result));
  traffic.pairingErrors = traffic.pairingErrors.filter(({ step, request }) => request.model || !results.has(step));
}
