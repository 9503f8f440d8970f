import { CAPABILITIES_KEY, REVISION_KEY } from '../formats/mcp/revisions';
import { formatJson } from '../json/format';
import type { JsonNode } from '../json/node';
import { printable } from '../text';
import type { Destination } from './destination';

/** What every form of a replay is written from. */
export interface ReplayRequest {
  name: string;
  arguments: JsonNode;
  inputSchema?: JsonNode;
  destination: Destination;
}

export interface ReplayText {
  /** Undefined if the call cannot be written in this form. A note then says why. */
  text?: string;
  notes: string[];
}

/** One line with every digit. Control characters are escaped, because a terminal would act on them. */
export const jsonLine = (json: string): string => printable(formatJson(json, ''));

/** The original `_meta` is left out, because clients put tokens and user ids there. */
export function toolsCallMessage({ name, arguments: sent, destination }: ReplayRequest): string {
  const required = { [REVISION_KEY]: destination.revision, [CAPABILITIES_KEY]: {} };
  const meta = destination.isStateless ? `,"_meta":${JSON.stringify(required)}` : '';
  const params = `{"name":${JSON.stringify(name)},"arguments":${sent.text}${meta}}`;
  return jsonLine(`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":${params}}`);
}
