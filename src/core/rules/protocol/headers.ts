import { fromBase64 } from '../../base64';
import { isAtLeast, REVISION_KEY, REVISIONS } from '../../formats/mcp/revisions';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import { quote, shorten } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, severityByResponse, type MessageCheck } from './messages';

type Header = [name: string, value: string | undefined];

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

/** A value that is not valid in a header is sent as `=?base64?…?=`. */
function decodeHeader(header: string): string {
  const encoded = /^=\?base64\?((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)\?=$/.exec(header)?.[1];
  if (encoded === undefined) return header;
  return new TextDecoder().decode(fromBase64(encoded));
}

/** In the stateless revision, a request over HTTP repeats parts of its body in headers. */
const checkHeaders: MessageCheck<'mcp/header'> = ({ message, response, call }) => {
  const { kind, method, node, envelope, revision } = message;
  if (kind !== 'request' || !envelope.headers?.size || !isAtLeast(revision, REVISIONS.stateless)) return undefined;
  const params = node.get('params');
  const expected: Header[] = [
    ['MCP-Protocol-Version', params?.get('_meta')?.string(REVISION_KEY)],
    ['Mcp-Method', method],
    ['Mcp-Name', method === 'tools/call' ? params?.string('name') : undefined],
    ...argumentHeaders(call?.serverTool?.input?.node, params?.get('arguments')),
  ];
  for (const [name, value] of expected) {
    if (value === undefined) continue;
    const given = envelope.headers.get(name.toLowerCase());
    if (given === undefined) {
      const predicate = `lacks the header ${shorten(name)}, which must be ${quote(value)}.`;
      return { rule: 'mcp/header', severity: severityByResponse(response), predicate };
    }
    if (decodeHeader(given) === value) continue;
    const predicate = `has the header ${shorten(name)}: ${quote(decodeHeader(given))}, but its body says ${quote(value)}.`;
    return { rule: 'mcp/header', predicate };
  }
  return undefined;
};

export const headers = defineRules({
  phase: 'protocol',
  rules: { 'mcp/header': { severity: 'error' } },
  check: (run) => checkMessages(run, [checkHeaders]),
});
