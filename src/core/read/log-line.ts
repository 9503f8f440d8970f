import type { Envelope, Found, Remark } from './reading';

const CLIENT = '(?:client|editor|host)';
const ARROW = String.raw`\s*(?:-+>|=+>|→|to)\s*`;
const FROM_CLIENT = new RegExp(
  String.raw`\bfrom ${CLIENT}\b|\b${CLIENT} says|\b${CLIENT}${ARROW}server|\bC${ARROW}S\b`,
  'i',
);
const FROM_SERVER = new RegExp(String.raw`\bfrom server\b|\bserver says|\bserver${ARROW}${CLIENT}|\bS${ARROW}C\b`, 'i');
const OUTWARD = /->|=>|>>|[→⇒➡]|^\s*>|\b(?:sen[dt]|sending|outgoing)\b/i;
const INWARD = /<-|<=|<<|[←⇐⬅]|^\s*<|\b(?:recv|received?|receiving|incoming)\b/i;
const TAG = /\[([^[\]]{1,80})\]/g;
const NOT_A_NAME =
  /^(?:trace|debug|info|warn(?:ing)?|error|std(?:in|out|err)|client|server|send|recv|in|out|req\w*|res\w*)$|^[\d\s]|[<>→←]/i;
const CLIENT_METHOD = /^(?:initialize|server\/discover|tools\/(?:list|call))$/;

/** Which way an arrow or a word such as "sent" points. Whose log it is, it does not say. */
export type Direction = 'outward' | 'inward';

export function directionOf(lead: string): Direction | undefined {
  const [isOutward, isInward] = [OUTWARD.test(lead), INWARD.test(lead)];
  return isOutward === isInward ? undefined : isOutward ? 'outward' : 'inward';
}

/** What the text before a document on its line says outright. */
export function envelopeOf(lead: string): Envelope | undefined {
  const sender = FROM_CLIENT.test(lead) ? 'client' : FROM_SERVER.test(lead) ? 'server' : undefined;
  if (!sender) return undefined;
  // A tag is a server's name only in Claude Desktop's wording. Elsewhere it may be a thread or a module.
  const tags = lead.includes('Message from') ? [...lead.matchAll(TAG)] : [];
  return { sender, channel: tags.find(([, tag]) => !NOT_A_NAME.test(tag!))?.[1] };
}

/** Arrows name the sender once the log shows which way the client's requests point, and that others point back. */
export function assignSenders(directed: readonly [Found, Direction][]): void {
  const isClients = ([{ node }]: [Found, Direction]): boolean => CLIENT_METHOD.test(node.string('method') ?? '');
  const [clientWay, otherWay] = new Set(directed.filter(isClients).map(([, direction]) => direction));
  if (!clientWay || otherWay || directed.every(([, direction]) => direction === clientWay)) return;
  for (const [found, direction] of directed) {
    found.envelope = { ...found.envelope, sender: direction === clientWay ? 'client' : 'server' };
  }
}

const NOT_JSON = String.raw`Unexpected token .{1,4}, (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON|Unexpected (?:token \S+ in|non-whitespace character after) JSON|Expected ',' or '\]' after array element in JSON`;

/** What clients log in place of a message. The first group of a `stray` pattern is the server's text. */
const NOTICES: [RegExp, Remark['kind'], client?: string][] = [
  [/Message from (?:client|server): (?:method="|id=\S+ (?:result|error))/, 'no-payload', 'Claude Desktop'],
  [/Calling tool '[^']+' with toolCallId|Successfully called tool '/, 'no-payload', 'Cursor'],
  [/MCP server "[^"]+": Calling MCP tool/, 'no-payload', 'Claude Code'],
  [/\[info\] (?:Discovered \d+ tools|Connection state: )/, 'no-payload', 'VS Code'],
  [/Processing request of type \w+Request/, 'no-payload', 'the Python SDK'],
  [/\[warning\] Failed to parse message: "(.*?)(?:\\r)?(?:\\n)?"?\s*$/, 'stray'],
  [/Failed to parse JSONRPC message from server/, 'stray'],
  [
    new RegExp(
      String.raw`(?:\] \[error\]|\[error\] \[[^\]]+\]|\bMCP [^:]{1,60}:|Client error for command) (?:SyntaxError: )?(?:${NOT_JSON})`,
    ),
    'stray',
  ],
];
const MAY_BE_NOTICE = /: (?:method|id)=|alling (?:MCP )?tool|called tool|Discovered|state: |of type|to parse|JSON/;

export function noticeIn(line: string): (Omit<Remark, 'span'> & { index: number }) | undefined {
  if (!MAY_BE_NOTICE.test(line)) return undefined;
  for (const [pattern, kind, client] of NOTICES) {
    const match = pattern.exec(line);
    if (match) return { kind, detail: client ?? match[1] ?? '', index: match.index };
  }
  return undefined;
}
