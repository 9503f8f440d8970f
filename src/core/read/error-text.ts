import { JsonNode } from '../json/node';
import { slice, type Passage } from '../json/passage';
import type { ParsedValue } from './attempt';
import { Cursor, lineEnd, matchAt } from './cursor';
import { escapeJson } from './literal-string';

/** How SDKs and clients introduce a provider's refusal of a request. The message follows. */
const ERROR_PREFIX = new RegExp(
  [
    String.raw`\(ValidationException\) when calling the \w+ operation:`,
    String.raw`ValidationException:(?! An error occurred)`,
    String.raw`(?:Error|Exception|InvalidArgument)\]?:? \[?(?:Error code: )?(?:400|422)\b(?: Bad Request\]?| INVALID_ARGUMENT\.| -|:)?`,
    String.raw`Error code: (?:400|422) -|\b400 (?:INVALID_ARGUMENT[.:]|Bad Request[\]:])`,
    String.raw`(?:BadRequestError|InvalidRequestError|AI_APICallError\]?|invalid_request_error):(?! (?:Error code|4\d\d|litellm\.))`,
  ].join('|'),
);
/** Providers' own words, for a message that was pasted with nothing around it. */
const WORDING = new RegExp(
  [
    String.raw`(?<![\w.])(?:tools|messages)\.\d+(?:\.\w+){0,20}: \S`,
    String.raw`(?:Invalid|Missing required parameter:|Unknown parameter:|Invalid (?:type|value) for) '(?:tools|messages|input|functions)\[\d+\]`,
    String.raw`Invalid schema for (?:function|response_format) ['"]|Invalid JSON payload received\.`,
    String.raw`GenerateContentRequest\.(?:tools|contents)\[\d+\]`,
    String.raw`An assistant message with 'tool_calls' must|(?:Invalid parameter: m|M)essages with role 'tool' must`,
    String.raw`No tool (?:output|call) found for function call|Expected toolResult blocks at|The value at toolConfig\.`,
  ].join('|'),
);
/** A cheap test for whether a text is worth a closer look. */
export const MAY_BE_ERROR =
  /Error|Exception|Invalid|\b4(?:00|22)\b|[s.[]\d+[.:\]]|_error|tool(?:_calls'|'| output| call|Result|Config)/;
const HAS_BODY = /\{\s*$|[{,]\s*\\?["']?(?:error|message|detail)\\?["']?\s*:/;
const CONTINUATION_LINE = /\n(?:\* GenerateContentRequest|Invalid JSON payload)/y;

/** Where the message of a provider's error starts in a line. Undefined too if a body follows, to be read as it is. */
export function errorStart(line: string, before: number): number | undefined {
  if (!MAY_BE_ERROR.test(line.slice(0, before + 40))) return undefined;
  const prefix = ERROR_PREFIX.exec(line);
  const match = prefix ?? WORDING.exec(line);
  if (!match || match.index > before || HAS_BODY.test(line)) return undefined;
  const start = prefix ? match.index + match[0].length : match.index;
  const text = line.slice(start).search(/[^\s*]/);
  return text === -1 || /^(?:Bad Request|Client Error|status code|for url)/.test(line.slice(start + text))
    ? undefined
    : start + text;
}

/** The message from `start` to the end of its line, in the shape that providers send: `{"error":{"message":…}}`. */
export function readErrorText(passage: Passage, start: number): ParsedValue {
  let end = lineEnd(passage.text, start);
  while (matchAt(CONTINUATION_LINE, passage.text, end)) end = lineEnd(passage.text, end + 1);
  const message = slice(passage, start, start + passage.text.slice(start, end).trimEnd().length);
  const cursor = new Cursor(message.text);
  cursor.put(0, '{"error":{"message":"');
  while (!cursor.isAtEnd) {
    if (cursor.char < ' ' || cursor.char === '"' || cursor.char === '\\') cursor.put(1, escapeJson(cursor.char));
    else cursor.at++;
  }
  cursor.put(0, '"}}');
  return { node: JsonNode.parse(cursor.rewrite.finish(message, cursor.at)) as JsonNode, syntax: 'text', end };
}
