import type { JsonNode } from '../json/node';
import type { Envelope, ReadIssue } from './types';

const CLIENT = '(?:client|editor|host)';
const ARROW = String.raw`\s*(?:-+>|=+>|→|to)\s*`;
const FROM_CLIENT = new RegExp(
  String.raw`\bfrom ${CLIENT}\b|\b${CLIENT} says|\b${CLIENT}${ARROW}server|\bC${ARROW}S\b`,
  'i',
);
const FROM_SERVER = new RegExp(String.raw`\bfrom server\b|\bserver says|\bserver${ARROW}${CLIENT}|\bS${ARROW}C\b`, 'i');
const OUTWARD = /->|=>|>>|[→⇒➡]|^\s*>|\b(?:sen[dt]|sending|outgoing)\b/i;
const INWARD = /<-|<=|<<|[←⇐⬅]|^\s*<|\b(?:recv|received?|receiving|incoming)\b/i;
const TAG = /(?<=\[)[^[\]]{1,80}(?=\])/g;
const NOT_A_NAME =
  /^(?:trace|debug|info|warn(?:ing)?|error|std(?:in|out|err)|client|server|send|recv|in|out|req\w*|res\w*)$|^[\d\s]|[<>→←]/i;
const REQUEST_ID = /\b(?:req(?:uest)?[ _-]?id[=: ]+|req=|(?<=[[(])(?=req[_-]))([\w-]{1,80})/i;
const CLIENT_METHOD = /^(?:initialize|server\/discover|tools\/(?:list|call))$/;

/** The request's id in the text before a message, as in `request_id=7f3a` or `[req-12]`. */
export function requestIdIn(prefix: string): string | undefined {
  return REQUEST_ID.exec(prefix)?.[1];
}

/** Detects the sender of each message in one log from the text before the message. */
export class SenderDetector {
  /** Whether the client's requests are marked as outgoing. Null if they were seen in both directions. */
  private isClientOutward: boolean | null | undefined;
  private namesSenders = false;
  private readonly seenDirections = new Set<boolean>();

  /** Whether a message is the server's stderr copy of one that the client also logged. */
  isEcho(prefix: string): boolean {
    return this.namesSenders && prefix.includes('[server stderr]');
  }

  envelopeOf(prefix: string, message: JsonNode): Envelope | undefined {
    const isClient = FROM_CLIENT.test(prefix);
    if (!isClient && !FROM_SERVER.test(prefix))
      return message.has('jsonrpc') ? this.byDirection(prefix, message) : undefined;
    this.namesSenders = true;
    // A tag is a server's name only in Claude Desktop's log. In other logs it may be a thread or a module.
    const tags = (prefix.includes('Message from') && prefix.match(TAG)) || [];
    return { sender: isClient ? 'client' : 'server', channel: tags.find((tag) => !NOT_A_NAME.test(tag)) };
  }

  /** An arrow's meaning depends on who wrote the log. It is learned from the direction of the client's requests. */
  private byDirection(prefix: string, message: JsonNode): Envelope | undefined {
    const isOutward = OUTWARD.test(prefix);
    if (isOutward === INWARD.test(prefix) || this.isClientOutward === null) return undefined;
    this.seenDirections.add(isOutward);
    if (CLIENT_METHOD.test(message.string('method') ?? '')) {
      this.isClientOutward = this.isClientOutward === !isOutward ? null : isOutward;
    }
    if (typeof this.isClientOutward !== 'boolean' || this.seenDirections.size < 2) return undefined;
    return { sender: isOutward === this.isClientOutward ? 'client' : 'server' };
  }
}

const ERROR_TAG = String.raw`(?<=\] )\[error\]|\[error\] \[[^\]]+\]|\bMCP (?!error -3260)[^:]{1,60}:|Client error for command`;
const NOT_JSON = String.raw`Unexpected token .{1,4}, (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON|Unexpected (?:token \S+ in|non-whitespace character after) JSON|Expected .,. or .\]. after array element in JSON`;

/** The `detail` of a `no-payload` issue for the debug log of a model provider's SDK. */
export const PROVIDER_SDK = "a provider's SDK";
const MODEL_URL = String.raw`\S{1,300}(?:/chat/completions|/responses|/v1/messages|enerateContent|/api/chat)`;
/** How httpx and the SDKs of OpenAI and Anthropic log a response. They leave out its body. */
const SDK_RESPONSE = new RegExp(
  String.raw`HTTP Re(?:quest|sponse): POST ${MODEL_URL}\S{0,200} "(?:HTTP/[\d.]+ )?200 OK"|post ${MODEL_URL} succeeded with status`,
);

/** Log lines that report a problem or omit a message. In a `stray` pattern, group 1 is the server's text. */
const LOG_ISSUES: [RegExp, ReadIssue['kind'], client?: string][] = [
  [/Message from (?:client|server): (?:method="|id=\S+ (?:result|error))/, 'no-payload', 'Claude Desktop'],
  [/Calling tool '[^']+' with toolCallId|Successfully called tool '/, 'no-payload', 'Cursor'],
  [/MCP server "[^"]+": Calling MCP tool/, 'no-payload', 'Claude Code'],
  [/\[info\] (?:Discovered \d+ tools|Connection state: )/, 'no-payload', 'VS Code'],
  [/Processing request of type \w+Request/, 'no-payload', 'the Python SDK'],
  [SDK_RESPONSE, 'no-payload', PROVIDER_SDK],
  [/\[warning\] Failed to parse message: "(.*?)(?:\\r)?(?:\\n)?"?\s*$/, 'stray'],
  [/Failed to parse JSONRPC message from server/, 'stray'],
  [new RegExp(`(?:${ERROR_TAG}) (?:SyntaxError: )?(?:${NOT_JSON})`), 'stray'],
];
const MAY_BE_LOG_ISSUE =
  /: (?:method|id)=|alling (?:MCP )?tool|called tool|Discovered|state: |of type|to parse|JSON|HTTP Re|succeeded with/;

export function findLogIssue(line: string): (Omit<ReadIssue, 'span'> & { index: number }) | undefined {
  if (!MAY_BE_LOG_ISSUE.test(line)) return undefined;
  for (const [pattern, kind, client] of LOG_ISSUES) {
    const match = pattern.exec(line);
    if (match) return { kind, detail: client ?? match[1] ?? '', index: match.index };
  }
  return undefined;
}
