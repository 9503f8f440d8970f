import { fromBase64, toBase64 } from '../../base64';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import { REVISION_KEY } from './revisions';

export type Header = [name: string, value: string];

/** The headers that `x-mcp-header` asks for, with the arguments that they must repeat. */
function argumentHeaders(schema: JsonNode | undefined, sent: JsonNode | undefined): Header[] {
  return (schema?.get('properties')?.children() ?? []).flatMap((property): Header[] => {
    const value = sent?.present(property.key);
    const name = property.string('x-mcp-header');
    if (!value || isContainer(value.value)) return value ? argumentHeaders(property, value) : [];
    const text = typeof value.value === 'string' ? value.value : JSON.stringify(value.value);
    return name ? [[`Mcp-Param-${name}`, text]] : [];
  });
}

/** In the stateless revision, a request over HTTP repeats these parts of its body in headers. */
export function requiredHeaders(request: JsonNode, inputSchema: JsonNode | undefined): Header[] {
  const [method, params] = [request.string('method'), request.get('params')];
  const standard = Object.entries({
    'MCP-Protocol-Version': params?.get('_meta')?.string(REVISION_KEY),
    'Mcp-Method': method,
    'Mcp-Name': method === 'tools/call' ? params?.string('name') : undefined,
  });
  return [
    ...standard.filter((header): header is Header => header[1] !== undefined),
    ...argumentHeaders(inputSchema, params?.get('arguments')),
  ];
}

/** A value that is not valid in a header, or that looks encoded, is sent as `=?base64?…?=`. */
export function encodeHeader(value: string): string {
  const isPlain = !/[^ -~]|^ | $|^=\?base64\?.*\?=$/.test(value);
  return isPlain ? value : `=?base64?${toBase64(new TextEncoder().encode(value))}?=`;
}

export function decodeHeader(header: string): string {
  const encoded = /^=\?base64\?((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)\?=$/.exec(header)?.[1];
  if (encoded === undefined) return header;
  return new TextDecoder().decode(fromBase64(encoded));
}
