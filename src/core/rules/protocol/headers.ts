import { fromBase64 } from '../../base64';
import type { RpcMessage } from '../../formats/events';
import { REVISION_KEY } from '../../formats/mcp/revisions';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import type { Call } from '../../run/run';
import { quote, shorten } from '../../text';
import { byAnswer, type Breach } from './breach';

type Header = [name: string, value: string | undefined];

/** The headers that `x-mcp-header` asks for, with the arguments that they must repeat. */
function argumentHeaders(schema: JsonNode | undefined, sent: JsonNode | undefined): Header[] {
  return (schema?.get('properties')?.children() ?? []).flatMap((property): Header[] => {
    const value = sent?.present(property.key);
    const name = property.string('x-mcp-header');
    if (!value || isContainer(value.value)) return value ? argumentHeaders(property, value) : [];
    return name
      ? [[`Mcp-Param-${name}`, typeof value.value === 'string' ? value.value : JSON.stringify(value.value)]]
      : [];
  });
}

/** A value that cannot stand in a header is sent as `=?base64?…?=`. */
function decoded(header: string): string {
  const encoded = /^=\?base64\?((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)\?=$/.exec(header)?.[1];
  if (encoded === undefined) return header;
  return new TextDecoder().decode(fromBase64(encoded));
}

/** In the stateless revision, a request over HTTP repeats parts of its body in headers. */
export function headerBreach(
  { kind, method, node, envelope }: RpcMessage,
  response: RpcMessage | undefined,
  call: Call | undefined,
): Breach | undefined {
  const { headers } = envelope;
  if (kind !== 'request' || !headers?.size) return undefined;
  const params = node.get('params');
  const wanted: Header[] = [
    ['MCP-Protocol-Version', params?.get('_meta')?.string(REVISION_KEY)],
    ['Mcp-Method', method],
    ['Mcp-Name', method === 'tools/call' ? params?.string('name') : undefined],
    ...argumentHeaders(call?.serverTool?.input?.node, params?.get('arguments')),
  ];
  for (const [name, value] of wanted) {
    const given = headers.get(name.toLowerCase());
    if (value === undefined || (given !== undefined && decoded(given) === value)) continue;
    return given === undefined
      ? {
          rule: 'mcp/header',
          severity: byAnswer(response),
          predicate: `lacks the header ${shorten(name)}, which must be ${quote(value)}.`,
        }
      : {
          rule: 'mcp/header',
          severity: 'error',
          predicate: `has the header ${shorten(name)}: ${quote(decoded(given))}, but its body says ${quote(value)}.`,
        };
  }
  return undefined;
}
