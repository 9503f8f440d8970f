import type { Schema } from '../formats/events';
import type { McpResult } from '../formats/mcp/mcp-events';
import { formatJson } from '../json/format';
import type { JsonNode } from '../json/node';
import { Payload } from '../json/payload';
import type { Answer, Call } from '../run/run';
import { isReadAsWritten, type Direction } from './schema-slot';

/** The texts that "Edit a copy" puts into Format, Arguments and Result. */
export interface Copies {
  format?: { text: string };
  arguments?: ArgumentsCopy;
  /** What the server received, if the host changed the arguments. */
  received?: ArgumentsCopy;
  result?: { value: string; schema: string };
}

type ArgumentsCopy = Record<'value' | 'parameters' | 'inputSchema', string>;

function formatted(value: Payload | undefined): string {
  return value?.node ? formatJson(value.node.text) : (value?.passage.text ?? '');
}

/** A schema that would be read in another dialect on its own is put into a definition that shows the dialect. */
function schemaText(schema: Schema | undefined, direction: Direction, name: string): string {
  if (!schema) return '';
  const { node, dialect } = schema;
  if (isReadAsWritten(schema)) return formatJson(node.text);
  const nameMember = `"name":${JSON.stringify(name)}`;
  const geminiField = direction === 'input' ? 'parameters' : 'response';
  if (dialect) return formatJson(`{"functionDeclarations":[{${nameMember},"${geminiField}":${node.text}}]}`);
  return formatJson(`{${nameMember},"inputSchema":${direction === 'input' ? '' : '{},"outputSchema":'}${node.text}}`);
}

/** Without its JSON-RPC envelope, an error or a task would be read as a bare value. */
function withEnvelope({ kind, node }: McpResult): JsonNode {
  return kind !== 'result' && node.parent?.has('jsonrpc') ? node.parent : node;
}

/** What the server received, if that is not what the model sent. */
export function receivedArguments({ arguments: sent, model, server }: Call): Payload | undefined {
  const received = model && server?.invocation.arguments;
  return received && !received.equals(sent) ? received : undefined;
}

export function copyResult(result: McpResult): Copies {
  return { result: { value: formatJson(withEnvelope(result).text), schema: '' } };
}

export function copyAnswer({ text, schema }: Answer): Copies {
  return {
    format: { text: text.passage.text },
    result: { value: formatted(text), schema: schemaText(schema, 'output', 'answer') },
  };
}

/** Each value comes only with the schemas that Calls validates it against, so that both give the same verdict. */
export function copyCall(call: Call): Copies {
  const { name, arguments: sent, model, server, modelTool, serverTool } = call;
  const parameters = schemaText(modelTool?.input, 'input', name);
  const inputSchema = schemaText(serverTool?.input, 'input', name);
  const received = receivedArguments(call);
  const result = server?.result ? Payload.inline(withEnvelope(server.result)) : model?.result?.content;
  const modelOutput = model?.result?.isError ? undefined : modelTool?.output;
  const output = server?.result ? serverTool?.output : (modelOutput ?? (result ? undefined : serverTool?.output));
  return {
    format: { text: sent.passage.text },
    arguments: { value: formatted(sent), parameters, inputSchema: received ? '' : inputSchema },
    received: received && { value: formatted(received), parameters: '', inputSchema },
    result: { value: formatted(result), schema: schemaText(output, 'output', name) },
  };
}
