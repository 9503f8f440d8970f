import type { JsonNode } from '../../json/node';
import { field, stringAt } from '../common/fields';
import { readCounts, readUsage } from '../common/usage';
import { recordFormat, type ReaderHost } from '../format';
import { declaredTools } from './model-span';
import { openTraces, type TraceShape } from './reader';
import type { TraceSpan } from './span';

const KINDS = new Map<string | undefined, TraceSpan['kind']>([
  ['llm', 'model'],
  ['tool', 'tool'],
]);

/** A tool's input and output are wrapped in an object with one member. */
function unwrap(node: JsonNode | undefined, key: string): JsonNode | undefined {
  return (node?.children().length === 1 ? field(node, key) : undefined) ?? node;
}

function readSpan(run: JsonNode, host: ReaderHost, parent?: TraceSpan): TraceSpan {
  const kind = KINDS.get(run.string('run_type')) ?? 'parent';
  const [id, extra, outputs] = [stringAt(run, 'id'), field(run, 'extra'), field(run, 'outputs')];
  const options = field(extra, 'invocation_params');
  return {
    location: host.locate(run),
    id,
    parentId: stringAt(run, 'parent_run_id') ?? parent?.id,
    traceId: stringAt(run, 'trace_id') ?? parent?.traceId,
    kind,
    // `dotted_order` ends with the run's start time in microseconds, and its id.
    order: stringAt(run, 'dotted_order')?.split('.').at(-1) ?? field(run, 'start_time')?.text ?? '',
    name: stringAt(run, 'name'),
    input: field(run, 'inputs'),
    output: unwrap(outputs, 'output'),
    error: stringAt(run, 'error') === undefined ? undefined : run.get('error'),
    callId: stringAt(extra, 'tool_call_id'),
    model: stringAt(field(extra, 'metadata'), 'ls_model_name') ?? stringAt(options, 'model'),
    usage: readUsage(outputs) ?? readCounts(run.value),
    tools: declaredTools(host.eventsIn(field(options, 'tools'))),
  };
}

const shape: TraceShape = {
  format: 'langsmith',
  kind: 'run',
  isSpan: ({ run_type, inputs }) => typeof run_type === 'string' && inputs !== undefined,
  readSpan,
  childrenOf: (run) => run.items('child_runs'),
};

export const langSmith = recordFormat('langsmith', 'LangSmith', (host) => openTraces(shape, host));
