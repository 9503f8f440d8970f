import { getOrCreate } from '../../collections';
import type { RpcMessage } from '../../formats/events';
import { isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import type { Call } from '../../run/run';
import { count } from '../../text';
import type { CheckedRun } from '../checks';
import type { Finding } from '../finding';
import { byAnswer, describeMessage, type Breach } from './breach';
import { ENVELOPE_RULES } from './envelope';
import { headerBreach } from './headers';
import { batchBreaches, Sequence } from './sequence';
import { STATELESS_RULES } from './stateless';
import { defineRules } from '../rule';

function taskSupport({ node, revision }: RpcMessage, response: RpcMessage | undefined, call: Call): Breach | undefined {
  if (revision !== REVISIONS.tasks || !call.serverTool) return undefined;
  const support = call.serverTool.node.get('execution')?.string('taskSupport') ?? 'forbidden';
  const task = node.get('params')?.present('task');
  if (support !== (task ? 'forbidden' : 'required')) return undefined;
  const predicate = `${task ? 'asks' : 'does not ask'} for a task, but the tool's taskSupport is "${support}". ${task ? 'Remove' : 'Add'} params.task.`;
  return { rule: 'mcp/task-support', severity: task ? byAnswer(response) : 'warning', predicate, place: task };
}

/** Rules on the envelope apply only to the wire's own messages: not to an SDK's print, nor to a part that was copied out. */
function isFromWire({ node, envelope }: RpcMessage): boolean {
  return node.has('jsonrpc') && !envelope.isDump && !node.hasGap();
}

function find({ messages: all, calls, checks }: CheckedRun): Finding[] {
  const messages = all.filter(isFromWire);
  const responses = new Map<RpcMessage, RpcMessage>();
  for (const message of all) if (message.request) responses.set(message.request, message);
  const callOf = new Map<RpcMessage | undefined, Call>();
  for (const call of calls) if (call.server) callOf.set(call.server.invocation.message, call);
  const batches = batchBreaches(messages);
  const sequences = new Map<string, Sequence>();
  // A peer that breaks a rule tends to break it in every message.
  const groups = new Map<string, { finding: Finding; size: number }>();

  for (const message of messages) {
    const response = responses.get(message);
    const call = callOf.get(message.request ?? message);
    const report = (breach: Breach | undefined): void => {
      if (!breach) return;
      const { rule, severity, predicate, place = message.node } = breach;
      const isExplained =
        rule === 'mcp/call-params' &&
        place.key === 'arguments' &&
        call &&
        checks.get(call)!.inputSchema.state === 'failed';
      if (isExplained) return;
      getOrCreate(groups, `${rule} ${severity} ${predicate}`, () => ({
        finding: { rule, severity, message: `${describeMessage(message)} ${predicate}`, call, place },
        size: 0,
      })).size++;
    };
    for (const rule of ENVELOPE_RULES) report(rule(message, response));
    report(batches.get(message));
    report(
      getOrCreate(sequences, `${message.connection} ${message.envelope.channel}`, () => new Sequence(responses)).next(
        message,
      ),
    );
    if (call && message.kind === 'request') report(taskSupport(message, response, call));
    if (!isAtLeast(message.revision, REVISIONS.stateless)) continue;
    for (const rule of STATELESS_RULES) report(rule(message, response));
    report(headerBreach(message, response, call));
  }
  return [...groups.values()].map(({ finding, size }) =>
    size === 1
      ? finding
      : { ...finding, message: `${finding.message} The same goes for ${count(size - 1, 'later message')}.` },
  );
}

export const protocol = defineRules<string, string>({
  phase: 'protocol',
  rules: {
'mcp/envelope': { severity: 'error' },
'mcp/call-params': { severity: 'error', absorbs: ['arguments/required'] },
'mcp/request-failed': { severity: 'warning' },
'mcp/id-reused': { severity: 'warning' },
'mcp/response-id': { severity: 'error' },
'mcp/batch': { severity: 'warning' },
'mcp/task-support': { severity: 'warning' },
'mcp/request-meta': { severity: 'error' },
'mcp/server-request': { severity: 'warning' },
'mcp/result-fields': { severity: 'warning' },
'mcp/input-required': { severity: 'error' },
'mcp/retry': { severity: 'error' },
'mcp/retired-code': { severity: 'warning' },
'mcp/header': { severity: 'error' },
},
  check: find,
});
