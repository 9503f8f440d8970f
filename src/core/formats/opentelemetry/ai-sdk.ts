import type { JsonNode } from '../../json/node';
import { textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import type { ReaderHost } from '../format';
import { declaredTools } from '../traces/model-span';
import type { TraceSpan } from '../traces/span';
import { errorOf, startOf, traceIdOf, type Attributes } from './attributes';

/** Reads a span of the Vercel AI SDK before version 7, whose attributes start with `ai.`. */
export function readAiSdkSpan(ai: Attributes, node: JsonNode, host: ReaderHost): TraceSpan {
  const operation = ai.string('operationId') ?? '';
  const nodeAt = (...names: string[]): JsonNode | undefined => ai.at(...names)?.node;
  const common = {
    location: host.locate(node),
    id: undefined,
    parentId: undefined,
    traceId: traceIdOf(node),
    order: startOf(node),
    error: errorOf(ai, node),
  };
  if (operation === 'ai.toolCall') {
    const [input, output] = [nodeAt('toolCall.args', 'toolCall.input'), nodeAt('toolCall.result', 'toolCall.output')];
    return {
      ...common,
      kind: 'tool',
      name: ai.string('toolCall.name'),
      callId: ai.string('toolCall.id'),
      input,
      output,
    };
  }
  const [calls, text] = [nodeAt('response.toolCalls'), nodeAt('response.text', 'response.object')];
  return {
    ...common,
    kind: /\.do(?:Generate|Stream)$/.test(operation) ? 'model' : 'parent',
    input: nodeAt('prompt.messages', 'prompt'),
    output: calls ?? text,
    texts: [...textSteps('reasoning', nodeAt('response.reasoning')), ...textSteps('assistant', calls && text)],
    model: ai.string('response.model', 'model.id'),
    stop: readStop(nodeAt('response.finishReason')),
    usage: {
      input: ai.number('usage.inputTokens', 'usage.promptTokens'),
      output: ai.number('usage.outputTokens', 'usage.completionTokens'),
      cached: ai.number('usage.cachedInputTokens'),
    },
    tools: declaredTools(host.eventsIn(ai.at('prompt.tools')?.allValues)),
  };
}
