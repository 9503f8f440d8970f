import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { textArguments, unknownArguments } from '../common/arguments';
import { field, firstField, listOf, stringAt } from '../common/fields';
import { callStep, messageSteps, resultStep, roleOf, textSteps } from '../common/steps';
import type { CallStep, Draft, Role, Step } from '../events';

const OUTPUT_TYPES = /^(?:(?:error-)?(?:text|json)|content|execution-denied)$/;

/** Version 4 has `args` and `result` instead of `input` and `output`. */
export function readCall(part: JsonNode): Draft<CallStep> {
  const name = stringAt(part, 'toolName') ?? stringAt(part, 'type')?.slice('tool-'.length);
  const input = firstField(part, 'input', 'args', 'rawInput');
  // Version 4's data stream announces a call with its id and name alone.
  const payload = input || part.has('type') ? textArguments(input, part) : unknownArguments(part);
  const kind = part.get('providerExecuted')?.value === true ? 'builtin' : 'function';
  return callStep(part, stringAt(part, 'toolCallId') ?? stringAt(part, 'id'), name, payload, kind);
}

export function readResult(part: JsonNode): Step {
  const error = firstField(part, 'errorText', 'error');
  const output = firstField(part, 'output', 'result');
  const type = stringAt(output, 'type') ?? '';
  const isWrapped = OUTPUT_TYPES.test(type);
  const content = error ?? (isWrapped ? firstField(output, 'value', 'reason') : output);
  const isError =
    error !== undefined || part.get('isError')?.value === true || (isWrapped && /error|denied/.test(type));
  const result = resultStep(part, stringAt(part, 'toolCallId'), stringAt(part, 'toolName'), content, isError);
  if (part.get('preliminary')?.value === true) result.isInterim = true;
  return result;
}

/** A part of a UI message is the call, and once it has run, the result too. */
function readInvocation(part: JsonNode): Step[] {
  const state = stringAt(part, 'state') ?? '';
  const call = readCall(part);
  if (state === 'input-streaming' || state === 'partial-call')
    call.arguments = Payload.text(call.arguments.passage, true);
  if (state.startsWith('output-') || state === 'result') return [call, readResult(part)];
  return [{ ...call, mayStayOpen: state.startsWith('approval-') }];
}

export function readPart(part: JsonNode, role: Role = 'assistant'): Step[] {
  const type = stringAt(part, 'type');
  if (type === 'tool-invocation') return readInvocation(part.get('toolInvocation') ?? part);
  if (!part.has('toolCallId')) return textSteps(type === 'reasoning' ? type : role, field(part, 'text'));
  if (part.has('state')) return readInvocation(part);
  if (type === 'tool-call' || (type === undefined && !part.has('result'))) return [readCall(part)];
  return type?.includes('approval') ? [] : [readResult(part)];
}

export function readMessage(node: JsonNode): Step[] {
  const role = stringAt(node, 'role');
  const content = firstField(node, 'parts', 'content');
  const steps = messageSteps(node, role === 'tool' ? 'assistant' : roleOf(role), content, readPart);
  return node.has('parts') ? steps : [...steps, ...listOf(field(node, 'toolInvocations')).flatMap(readInvocation)];
}
