import { REVISIONS } from '../../formats/mcp/revisions';
import { decodedContainer } from '../../json/embedded';
import type { JsonNode } from '../../json/node';
import { isObject, typeOf } from '../../json/value';
import { nearestName } from '../../schema/nearest-name';
import { defineRules } from '../rule';
import { checkMessages, severityByResponse, type MessageCheck } from './messages';

/** The names that other APIs use for the fields of a tools/call request. */
const SYNONYMS: Record<string, RegExp> = {
  params: /^(?:parameters?|arguments|args)$/i,
  name: /^(?:tool|function)(?:_?name)?$/i,
  arguments: /^(?:args?|param(?:eter)?s|input)$/i,
};

/** The member that probably means `expected`: a typo, or another API's name for it. */
function findNearMiss(owner: JsonNode, expected: string): JsonNode | undefined {
  return owner
    .children()
    .find(
      ({ key }) => key !== expected && (SYNONYMS[expected]?.test(String(key)) || nearestName(String(key), [expected])),
    );
}

const nameAndArguments: MessageCheck<'mcp/call-params'> = ({ message: { kind, method, node }, call }, { checks }) => {
  if (kind !== 'request' || method !== 'tools/call') return undefined;
  const rule = 'mcp/call-params';
  const params = node.get('params');
  if (params?.string('name') === undefined) {
    const [owner, expected] = params ? [params, 'name'] : [node, 'params'];
    const place = findNearMiss(owner, expected);
    if (place)
      return {
        rule,
        predicate: `has ${place.key} where MCP reads ${expected}, so it names no tool. Rename it.`,
        place,
      };
    return { rule, predicate: 'names no tool. params must be an object with name and arguments.', place: params };
  }
  const sent = params.get('arguments');
  if (sent) {
    if (isObject(sent.value) || decodedContainer(sent)) return undefined;
    // Not a `supersedes`, because that would also drop the later messages that are counted in this finding.
    if (call && checks.get(call)?.inputSchema.state === 'failed') return undefined;
    const predicate = `has arguments of type ${typeOf(sent.value)}. Send an object, or leave arguments out.`;
    return { rule, severity: sent.value === null ? 'warning' : undefined, predicate, place: sent };
  }
  const place = findNearMiss(params, 'arguments');
  if (!place) return undefined;
  const predicate = `has ${place.key} where MCP reads arguments, so the tool gets none. Rename it.`;
  return { rule, severity: 'warning', predicate, place };
};

const taskSupport: MessageCheck<'mcp/task-support'> = ({ message: { kind, node, revision }, response, call }) => {
  if (kind !== 'request' || revision !== REVISIONS.tasks || !call?.serverTool) return undefined;
  const support = call.serverTool.node.get('execution')?.string('taskSupport') ?? 'forbidden';
  const task = node.get('params')?.present('task');
  if (support !== (task ? 'forbidden' : 'required')) return undefined;
  const predicate = `${task ? 'asks' : 'does not ask'} for a task, but the tool's taskSupport is "${support}". ${task ? 'Remove' : 'Add'} params.task.`;
  return { rule: 'mcp/task-support', severity: task && severityByResponse(response), predicate, place: task };
};

export const callParams = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: {
    'mcp/call-params': { severity: 'error', absorbs: ['arguments/required'] },
    'mcp/task-support': { severity: 'warning' },
  },
  check: (run) => checkMessages(run, [nameAndArguments, taskSupport]),
});
