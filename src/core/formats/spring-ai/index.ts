import type { JsonNode } from '../../json/node';
import { field, firstField, hasShape, stringAt, type ShapeTest } from '../common/fields';
import { resultStep, roleOf, textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { wireFormat } from '../common/wire';
import type { Step, Stop } from '../events';
import { callsIn, readCall } from '../openai-chat/messages';

const MESSAGE_TYPE = /^(?:system|user|assistant|tool)$/i;

/** A message's `metadata` repeats its type, and has none of these members. */
const isMessage: ShapeTest = ({ messageType, text, content, toolCalls, responses, toolResponses }) =>
  typeof messageType === 'string' &&
  MESSAGE_TYPE.test(messageType) &&
  (text ?? content ?? toolCalls ?? responses ?? toolResponses) !== undefined;
const isGeneration: ShapeTest = ({ output }) => hasShape(output, isMessage);

function readMessage(message: JsonNode): Step[] {
  const type = stringAt(message, 'messageType')?.toLowerCase();
  if (type === 'tool') {
    return (firstField(message, 'responses', 'toolResponses')?.items() ?? []).map((result) =>
      resultStep(result, stringAt(result, 'id'), stringAt(result, 'name'), field(result, 'responseData')),
    );
  }
  return [
    ...textSteps('reasoning', field(message, 'metadata', 'reasoningContent') ?? field(message, 'reasoningContent')),
    ...textSteps(roleOf(type), firstField(message, 'text', 'content')),
    ...callsIn(message).map(readCall),
  ];
}

const stopOf = (node: JsonNode): Stop | undefined => readStop(field(node, 'metadata', 'finishReason'));

export const springAi = wireFormat({
  id: 'spring-ai',
  label: 'Spring AI',
  isRequest: ({ messages, instructions }) => hasShape(messages ?? instructions, isMessage),
  readRequest: (node) => ({ history: firstField(node, 'messages', 'instructions'), definitions: undefined }),
  isResponse: ({ results }) => hasShape(results, isGeneration),
  readResponse(node) {
    const metadata = field(node, 'metadata');
    const generations = node.items('results');
    // For some providers each block of one reply is a generation.
    const steps = generations.flatMap((generation) => readMessage(generation.get('output') ?? generation));
    const stop = generations.map(stopOf).at(-1);
    return [{ node, id: stringAt(metadata, 'id'), model: stringAt(metadata, 'model'), steps, stop }];
  },
  readTool: () => [],
  isItem: isMessage,
  readItem: readMessage,
  stopOf,
});
