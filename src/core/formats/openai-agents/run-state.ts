import type { JsonNode } from '../../json/node';
import { field, listOf, stringAt } from '../common/fields';
import { textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { readUsage } from '../common/usage';
import type { ReaderHost, RecordReader } from '../format';
import { readTool } from '../openai-responses/items';
import { describeResponse } from '../openai-responses/response';
import { TranscriptWriter, type ReplyDetails } from '../transcripts/writer';
import { rawItemOf, readItem, withoutRepeatedCalls } from './items';

const keyOf = (item: JsonNode): string | undefined => stringAt(item, 'callId') ?? stringAt(item, 'id');

/** Only the JavaScript SDK saves the provider's response, as `providerData`. */
function detailsOf(response: JsonNode): ReplyDetails {
  const body = field(response, 'providerData');
  const chatStop = readStop(field(body?.get('choices')?.get(0), 'finish_reason'));
  return {
    id: stringAt(response, 'responseId'),
    model: stringAt(body, 'model'),
    stop: chatStop ?? (body && describeResponse(body, body.items('output')).stop),
    usage: readUsage(body) ?? readUsage(response),
  };
}

function readState(state: JsonNode, host: ReaderHost): void {
  const writer = new TranscriptWriter('openai-agents', host, stringAt(state, 'conversationId'));
  const responses = listOf(field(state, 'modelResponses'));
  const responseOf = new Map(
    responses.flatMap((response) => response.items('output').map((item) => [keyOf(item), response])),
  );
  responseOf.delete(undefined);
  const openIds = new Set<string>();
  const writtenKeys = new Set<string | undefined>();
  const write = (item: JsonNode): void => {
    const [key, location] = [keyOf(rawItemOf(item)), host.locate(item)];
    const response = writtenKeys.has(key) ? undefined : responseOf.get(key);
    writtenKeys.add(key);
    writer.add(location, withoutRepeatedCalls(readItem(item), openIds), response && detailsOf(response));
  };
  const bodies = responses.flatMap((response) => field(response, 'providerData') ?? []);
  writer.add(host.locate(state), textSteps('system', field(bodies[0], 'instructions')));
  // After a handoff the responses have different tools.
  const tools = new Map(
    bodies.flatMap((body) => body.items('tools').flatMap((tool) => readTool(tool))).map((tool) => [tool.name, tool]),
  );
  writer.declare(host.locate(state), [...tools.values()], false);
  for (const item of [...listOf(field(state, 'originalInput')), ...listOf(field(state, 'generatedItems'))]) write(item);
  // A run that was interrupted, or whose history was filtered, has items only in its responses.
  for (const item of responses.flatMap((response) => response.items('output')))
    if (keyOf(item) !== undefined && !writtenKeys.has(keyOf(item))) write(item);
}

export const openRunStates = (host: ReaderHost): RecordReader => ({
  read(node, value) {
    if (value.$schemaVersion === undefined || !field(node, 'modelResponses')) return undefined;
    readState(node, host);
    return 'run state';
  },
});
