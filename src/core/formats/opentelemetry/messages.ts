import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { unknownArguments } from '../common/arguments';
import { field, firstField, stringAt } from '../common/fields';
import { callStep, messageSteps, resultsFirst, resultStep, roleOf, textSteps } from '../common/steps';
import type { Role, Step } from '../events';
import type { Attributes } from './attributes';

/** Exporters record arguments only if configured to, so abwritten arguments are unknown and not empty. */
export function recordedArguments(written: JsonNode | undefined, owner: JsonNode): Payload {
  return written ? Payload.of(written) : unknownArguments(owner);
}

export function readPart(part: JsonNode, role: Role): Step[] {
  const [type, id, name] = [stringAt(part, 'type'), stringAt(part, 'id'), stringAt(part, 'name')];
  if (type === 'tool_call') return [callStep(part, id, name, recordedArguments(field(part, 'arguments'), part))];
  if (type === 'tool_call_response') return [resultStep(part, id, name, firstField(part, 'result', 'response'))];
  if (type === 'text') return textSteps(role, field(part, 'content'));
  return type === 'reasoning' || type === 'thinking' ? textSteps('reasoning', field(part, 'content')) : [];
}

export function readMessage(node: JsonNode): Step[] {
  return resultsFirst(messageSteps(node, roleOf(stringAt(node, 'role')), field(node, 'parts'), readPart));
}

/** A message that an older exporter, or OpenInference, spread over numbered attributes. */
export function readFlatMessage(numbered: Attributes, span: JsonNode, fallback: Role): Step[] {
  const message = numbered.at('message') ?? numbered;
  const content = message.at('content')?.node;
  const role = message.string('role');
  if (role === 'tool' || role === 'function') {
    return [resultStep(content ?? span, message.string('tool_call_id'), message.string('name'), content)];
  }
  const calls = message.list('tool_calls').map((item) => {
    const call = item.at('tool_call') ?? item;
    const body = call.at('function') ?? call;
    const node = body.at('name')?.node ?? span;
    return callStep(node, call.string('id'), body.string('name'), recordedArguments(body.at('arguments')?.node, node));
  });
  return [...textSteps(role === undefined ? fallback : roleOf(role), content), ...calls];
}
