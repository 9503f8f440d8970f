import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { textArguments } from '../common/arguments';
import { field, firstField, stringAt } from '../common/fields';
import { callStep, resultStep, roleOf, textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { readCounts } from '../common/usage';
import type { CallStep, Step } from '../events';
import { recordFormat, type ReaderHost } from '../format';
import { readTool } from '../openai-chat/messages';
import { TranscriptWriter } from './writer';

function readCall(call: JsonNode): CallStep {
  const written = textArguments(field(call, 'arguments'), call);
  return callStep(call, stringAt(call, 'tool_call_id'), stringAt(call, 'function_name'), written);
}

/** The format has no error flag, so Harbor puts the agent's flag in `extra`. */
function errorFlag(node: JsonNode): boolean | undefined {
  const flag = firstField(field(node, 'extra'), 'tool_result_is_error', 'is_error')?.value;
  return typeof flag === 'boolean' ? flag : undefined;
}

function readObservation(step: JsonNode, calls: CallStep[]): Step[] {
  const results = field(step, 'observation')?.items('results') ?? [];
  return results.flatMap((result): Step[] => {
    const [id, content] = [stringAt(result, 'source_call_id'), field(result, 'content')];
    if (id === undefined && calls.length === 0) return textSteps('user', content);
    // A terminal agent sends several commands, and gets one screen of output for all of them.
    const ids = id === undefined && results.length === 1 ? calls.map((call) => call.id) : [id];
    const isError = errorFlag(result) ?? (calls.length === 1 ? errorFlag(step) : undefined);
    return ids.map((callId) => resultStep(result, callId, undefined, content, isError));
  });
}

function readStep(step: JsonNode): Step[] {
  const source = stringAt(step, 'source');
  const calls = step.items('tool_calls').map(readCall);
  return [
    ...textSteps('reasoning', field(step, 'reasoning_content')),
    ...textSteps(source === 'agent' ? 'assistant' : roleOf(source), field(step, 'message')),
    ...calls,
    ...readObservation(step, calls),
  ];
}

function readTrajectory(trajectory: JsonNode, host: ReaderHost, session: string | undefined, agentId?: string): void {
  const agent = trajectory.object('agent');
  const writer = new TranscriptWriter('atif', host, session, agentId);
  const childId = (id: string): string => (agentId === undefined ? id : `${agentId}/${id}`);
  const subagents = new Map<string, TranscriptWriter>();
  const tools = agent?.items('tool_definitions').flatMap((tool) => readTool('atif', tool));
  writer.declare(host.locate(trajectory), tools ?? [], false);
  for (const step of trajectory.items('steps')) {
    const [extra, metrics] = [field(step, 'extra'), field(step, 'metrics')];
    const id = field(extra, 'is_sidechain')?.value === true && (stringAt(extra, 'agent_id') ?? 'sidechain');
    const target = id
      ? getOrCreate(subagents, id, () => new TranscriptWriter('atif', host, session, childId(id)))
      : writer;
    target.add(host.locate(step), readStep(step), {
      model: stringAt(step, 'model_name') ?? stringAt(agent, 'model_name'),
      stop: readStop(field(extra, 'stop_reason')),
      usage: metrics && readCounts(metrics.value),
    });
    target.endReply();
  }
  for (const child of trajectory.items('subagent_trajectories')) {
    const id = stringAt(child, 'trajectory_id') ?? stringAt(child, 'session_id') ?? String(child.key);
    readTrajectory(child, host, session, childId(id));
  }
}

/** The Agent Trajectory Interchange Format, which Harbor and Terminal-Bench write. */
export const atif = recordFormat('atif', 'ATIF', (host) => ({
  read(node, { schema_version: version, steps }) {
    if (typeof version !== 'string' || !version.startsWith('ATIF') || !Array.isArray(steps)) return undefined;
    readTrajectory(node, host, stringAt(node, 'session_id') ?? stringAt(node, 'trajectory_id'));
    return 'trajectory';
  },
}));
