import { getOrCreate } from '../../collections';
import type { Family, MarkupError, WrittenCall } from '../../formats/model-text/written-call';
import type { Place } from '../../json/node';
import type { Range } from '../../json/passage';
import type { Call, ModelHop } from '../../run/run';
import { list } from '../../text';
import { whyCutShort } from '../explain/stops';
import { SYNTAX_CAUSES } from '../explain/syntax/cause';
import { defineRules, type Problem } from '../rule';

const AS_TEXT = 'conversation/call-as-text';
const BROKEN = 'conversation/broken-markup';

interface TextCall {
  call: Call;
  model: ModelHop;
  written: WrittenCall;
}

const placeIn = ({ passage }: WrittenCall, { start, end }: Range): Place => ({ span: () => passage.span(start, end) });

const describeForm = ({ label, isBare }: Family): string => (isBare ? `plain ${label}` : `${label} markup`);

function parserSettings({ vllm, sglang }: Family): string {
  const settings = [
    vllm && `vLLM needs --enable-auto-tool-choice --tool-call-parser ${vllm}`,
    sglang && `SGLang needs --tool-call-parser ${sglang}`,
    "llama.cpp needs --jinja and the model's own chat template",
  ].filter((setting) => setting !== undefined);
  const general = vllm || sglang ? '' : "In vLLM and SGLang, set --tool-call-parser to the model's parser; ";
  return `${general}${settings.join('; ')}.`;
}

function causeOf({ model: { exchange }, written: { family, isInReasoning } }: TextCall): string {
  const { request } = exchange;
  if (request?.toolChoice?.mode === 'none')
    return 'tool_choice is "none", so the server did not look for calls. Set it to "auto", or leave the tools out of the request.';
  if (request?.isFullBody && !request.tools?.length)
    return 'The request has no tools, so the server did not look for calls. Send them in tools, unless the host parses the text itself.';
  if (family.isForHost)
    return 'No server parses this form. The host must parse it, or the prompt must stop asking for it.';
  if (isInReasoning)
    return `The markup is valid, but servers look for calls only after the reasoning. Either the model did not end its reasoning first, or the server's reasoning parser does not match the model. For the call itself, ${parserSettings(family)}`;
  if (family.isBare && !family.vllm)
    return `It has no call markers: the server removed them as special tokens, or the chat template does not support tools. ${parserSettings(family)}`;
  return `The markup is valid, so the server's tool-call parser is off, is for another model, or has a bug. ${parserSettings(family)} If that is already set, update the server.`;
}

/** Whether text is the intended form here: in a training row or rendered prompt, or for a host that parses it. */
function isIntended({ model: { exchange, reply, result }, call }: TextCall): boolean {
  if (result) return true;
  const isPrompt = exchange.request?.format === 'model-text';
  // A row can also have the prompt and the completion as two fields.
  if (reply) return isPrompt && exchange.origin?.path.outer !== undefined;
  return isPrompt || call.modelTool?.format === 'model-text';
}

function leftAsText(first: TextCall, calls: readonly TextCall[]): Problem<typeof AS_TEXT> {
  const { written, model } = first;
  const names = list([...new Set(calls.map(({ call }) => call.name))]);
  const { request } = model.exchange;
  // A host that sends no tools probably parses the text itself.
  const isExpected = request?.isFullBody && !request.tools?.length;
  return {
    rule: AS_TEXT,
    severity: isExpected ? 'note' : undefined,
    message: `The model wrote its ${calls.length > 1 ? 'calls' : 'call'} of ${names} as ${describeForm(written.family)} in its ${written.isInReasoning ? 'reasoning' : 'text'}, not as a real tool call, so nothing runs. ${causeOf(first)}`,
    retry: `The call of ${names} was written as text, so it did not run. Use the tool-calling interface.`,
    call: first.call,
    place: placeIn(written, written),
  };
}

function brokenMarkup({ call, model, written }: TextCall, error: MarkupError): Problem<typeof BROKEN> {
  const limit = whyCutShort(model.reply?.stop, model.exchange);
  const advice = error.isCut
    ? (limit ?? 'A token limit, a stop sequence or an incomplete paste is the usual cause.')
    : "A server's parser may drop such a call or leave it in the text.";
  return {
    rule: BROKEN,
    severity: call.arguments.syntaxError ? undefined : 'warning',
    message: `The call of ${call.name}, written as ${describeForm(written.family)}, is broken: ${error.clause}. ${advice}`,
    retry: `The call of ${call.name} could not be read: ${error.clause}.`,
    call,
    part: 'arguments',
    place: placeIn(written, error),
  };
}

export const textCalls = defineRules({
  phase: 'syntax',
  rules: {
    [AS_TEXT]: { severity: 'warning' },
    [BROKEN]: { severity: 'error', supersedes: SYNTAX_CAUSES.map((id) => `syntax/${id}` as const) },
  },
  *check({ textCalls: calls }) {
    if (calls.length === 0) return;
    const byText = new Map<object, TextCall[]>();
    for (const call of calls) {
      const { model } = call;
      if (!model?.written) continue;
      const textCall = { call, model, written: model.written };
      const { error, passage } = model.written;
      if (error) yield brokenMarkup(textCall, error);
      getOrCreate(byText, passage, () => []).push(textCall);
    }
    for (const group of byText.values()) {
      const [first] = group;
      // One broken call makes most parsers return the whole text, so the parser is not the cause.
      const isBroken = group.some(({ call, written }) => written.error ?? call.arguments.syntaxError);
      const isForbidden = first?.model.exchange.request?.toolChoice?.mode === 'none';
      if (first && !isIntended(first) && (!isBroken || isForbidden)) yield leftAsText(first, group);
    }
  },
});
