import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { splitWords } from '../../text';
import { parseIfJsonText } from '../common/definitions';
import { field, firstField, hasType, stringAt } from '../common/fields';
import type { Usage } from '../events';
import { recordFormat, type ReaderHost } from '../format';
import { declaredTools } from './model-span';
import { openTraces, type TraceShape } from './reader';
import type { TraceSpan } from './span';

const isObservation = hasType(
  ...splitWords('GENERATION SPAN EVENT AGENT TOOL CHAIN RETRIEVER EVALUATOR EMBEDDING GUARDRAIL'),
);
const KINDS = new Map<string | undefined, TraceSpan['kind']>([
  ['GENERATION', 'model'],
  ['TOOL', 'tool'],
]);

/** Langfuse adds up all counts whose names have `input`, and all that have `output`. */
function usageOf(observation: JsonNode): Usage | undefined {
  const counts = firstField(observation, 'usageDetails', 'usage')?.children() ?? [];
  const sum = (name: RegExp): number | undefined => {
    const values = counts.flatMap(({ key, value }) =>
      name.test(String(key)) && typeof value === 'number' ? value : [],
    );
    return values.length > 0 ? values.reduce((total, value) => total + value) : undefined;
  };
  const [input, output] = [sum(/input/), sum(/output/)];
  return input || output ? { input, output, cached: sum(/cached|cache_read/) } : undefined;
}

function readSpan(node: JsonNode, host: ReaderHost): TraceSpan {
  const id = stringAt(node, 'id');
  const kind = KINDS.get(node.string('type')) ?? 'parent';
  const hasFailed = stringAt(node, 'level') === 'ERROR';
  const metadata = kind === 'parent' ? undefined : parseIfJsonText(field(node, 'metadata'));
  const attributes = field(metadata, 'attributes');
  return {
    location: host.locate(node),
    id,
    parentId: stringAt(node, 'parentObservationId'),
    traceId: stringAt(node, 'traceId') ?? id,
    kind,
    order: stringAt(node, 'startTime') ?? stringAt(node, 'timestamp') ?? '',
    name: stringAt(node, 'name'),
    input: field(node, 'input'),
    output: field(node, 'output'),
    error: hasFailed ? firstField(node, 'statusMessage', 'output', 'level') : undefined,
    callId: attributes?.string('gen_ai.tool.call.id') ?? attributes?.string('ai.toolCall.id'),
    model: stringAt(node, 'model'),
    usage: usageOf(node),
    tools: declaredTools(host.eventsIn(field(metadata, 'tools') ?? attributes?.get('gen_ai.tool.definitions'))),
  };
}

const shape: TraceShape = {
  format: 'langfuse',
  kind: 'observation',
  isSpan: (value) =>
    ((value.traceId ?? value.trace_id) !== undefined && isObservation(value)) ||
    ((value.bookmarked ?? value.htmlPath) !== undefined && value.input !== undefined),
  readSpan,
  childrenOf: (node) => node.items('observations').filter(({ value }) => isObject(value)),
};

export const langfuse = recordFormat('langfuse', 'Langfuse', (host) => openTraces(shape, host));
