import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { textArguments, unknownArguments } from '../common/arguments';
import { defineTool, hostedTools, schemaAt } from '../common/definitions';
import { field, firstField, stringAt } from '../common/fields';
import { callStep, messageSteps, readTextBlock, resultStep, roleOf, textSteps } from '../common/steps';
import type { CallStep, Step, Tool } from '../events';

const format = 'openai-responses';

export function readTool(node: JsonNode, scope?: string): Tool[] {
  const type = stringAt(node, 'type') ?? 'function';
  if (type === 'namespace') return node.items('tools').flatMap((tool) => readTool(tool, stringAt(node, 'name')));
  if (type === 'custom') return defineTool(format, node, node, { kind: 'freeform', scope });
  if (type !== 'function')
    return defineTool(format, node, node, { kind: 'builtin', name: stringAt(node, 'server_label') ?? type });
  // A definition in Chat's shape is an error, but it is read so that its calls can be checked.
  const body = node.object('function') ?? node;
  const strict = body.get('strict')?.value;
  return defineTool(format, node, body, {
    scope,
    input: schemaAt(field(body, 'parameters')),
    output: schemaAt(field(body, 'output_schema')),
    strict: typeof strict === 'boolean' ? strict : undefined,
  });
}

export function toolsIn(item: JsonNode): Tool[] {
  if (!item.has('tools')) return [];
  if (stringAt(item, 'type') === 'mcp_list_tools')
    return hostedTools(format, item.get('tools'), stringAt(item, 'server_label'));
  return item.items('tools').flatMap((tool) => readTool(tool));
}

function readCall(item: JsonNode, id: string | undefined, kind: CallStep['kind']): CallStep {
  const written = field(item, kind === 'freeform' ? 'input' : 'arguments');
  // Empty arguments are still to come only in a standalone item. In a response, they are what the model wrote.
  const isStandalone = !item.parent || item.parent.string('type')?.startsWith('conversation.');
  const isPending = isStandalone && !written?.value && item.string('status') === 'in_progress';
  const payload = isPending ? unknownArguments(item) : textArguments(written, item);
  const call = callStep(item, id, stringAt(item, 'name'), payload, kind);
  call.scope = stringAt(item, 'namespace') ?? stringAt(item, 'server_label');
  if (item.get('async')?.value === true) call.mayStayOpen = true;
  return call;
}

/** One item is both call and result. An approved call uses the id of its approval request. */
function readMcpCall(item: JsonNode): Step[] {
  const id = stringAt(item, 'approval_request_id') ?? stringAt(item, 'id');
  const call = readCall(item, id, 'hosted');
  const error = field(item, 'error');
  const content = error ? (firstField(error, 'content', 'message') ?? error) : field(item, 'output');
  return content ? [call, resultStep(item, id, undefined, content, error !== undefined)] : [call];
}

function readBuiltin(item: JsonNode, type: string): Step[] {
  const id = stringAt(item, 'call_id') ?? stringAt(item, 'id');
  if (type.endsWith('_call_output')) return [resultStep(item, id, undefined, field(item, 'output'))];
  if (!type.endsWith('_call')) return [];
  const written = firstField(item, 'action', 'arguments', 'operation', 'queries', 'code', 'input');
  const payload = written ? Payload.inline(written) : Payload.empty(item);
  return [callStep(item, id, type.slice(0, -'_call'.length), payload, 'builtin')];
}

export function readItem(item: JsonNode): Step[] {
  if (typeof item.value === 'string') return textSteps('user', item);
  const type = stringAt(item, 'type') ?? 'message';
  switch (type) {
    case 'message': {
      const role = stringAt(item, 'phase') === 'commentary' ? 'reasoning' : roleOf(stringAt(item, 'role'));
      return item.has('content') ? messageSteps(item, role, field(item, 'content'), readTextBlock) : [];
    }
    case 'reasoning':
      return [...textSteps('reasoning', field(item, 'summary')), ...textSteps('reasoning', field(item, 'content'))];
    case 'function_call':
      return [readCall(item, stringAt(item, 'call_id'), 'function')];
    case 'custom_tool_call':
      return [readCall(item, stringAt(item, 'call_id'), 'freeform')];
    case 'function_call_output':
    case 'custom_tool_call_output':
      return [resultStep(item, stringAt(item, 'call_id'), stringAt(item, 'name'), field(item, 'output'))];
    case 'mcp_approval_request':
      return [readCall(item, stringAt(item, 'id'), 'hosted')];
    case 'mcp_call':
      return readMcpCall(item);
    default:
      return readBuiltin(item, type);
  }
}

/** An approval request and the MCP call that follows it are one call. */
export function withoutApprovedCalls(steps: Step[]): Step[] {
  const seenIds = new Set<string>();
  return steps.filter((step) => {
    if (step.type !== 'call' || step.kind !== 'hosted' || step.id === undefined) return true;
    return !seenIds.has(step.id) && seenIds.add(step.id);
  });
}
