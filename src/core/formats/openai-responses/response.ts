import type { JsonNode } from '../../json/node';
import { schemaAt } from '../common/definitions';
import { field, stringAt } from '../common/fields';
import { readRefusal, readStatus, readStop } from '../common/stops';
import type { ReplyParts } from '../common/wire';
import type { Schema, Stop } from '../events';
import { readTool, toolsIn } from './items';

export function answerSchema(body: JsonNode): Schema | undefined {
  const format = field(body, 'text', 'format');
  // The Python SDK prints `schema_`, because Pydantic reserves the name `schema`.
  return schemaAt(field(format, 'schema') ?? format?.present('schema_'), 'text.format');
}

function stopOf(response: JsonNode, output: JsonNode[]): Stop | undefined {
  const refusal = output.flatMap((item) => item.items('content')).find((part) => stringAt(part, 'type') === 'refusal');
  const cause = readStop(field(response, 'incomplete_details', 'reason'));
  if (cause) return { ...cause, kind: cause.kind === 'limit' ? 'limit' : 'cut', field: 'incomplete_details.reason' };
  const status = readStatus(field(response, 'status'));
  const incompleteCall = output.find(
    (item) => stringAt(item, 'type') === 'function_call' && stringAt(item, 'status') === 'incomplete',
  );
  return (
    readRefusal(refusal?.get('refusal')) ??
    (status?.kind === 'finished' && incompleteCall ? readStop(incompleteCall.get('status')) : status)
  );
}

/** Reads all of a response except its steps. It repeats the request's tools and format, so it can be checked alone. */
export function describeResponse(response: JsonNode, output: JsonNode[]): Omit<ReplyParts, 'node' | 'steps'> {
  const tools = [...response.items('tools').flatMap((tool) => readTool(tool)), ...output.flatMap(toolsIn)];
  return {
    id: stringAt(response, 'id'),
    model: stringAt(response, 'model'),
    stop: stopOf(response, output),
    tools: tools.length > 0 ? tools : undefined,
    answerSchema: answerSchema(response),
  };
}
