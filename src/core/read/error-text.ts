import { JsonNode } from '../json/node';
import { impliedPassage, join, slice, type Passage } from '../json/passage';
import type { ParsedValue } from './attempt';
import { lineEnd, matchAt } from './cursor';
import { escapeJson } from './literal-string';
import { replaceAll } from './rewrite';

/** What SDKs and clients print before the error message when a provider rejects a request. */
const ERROR_PREFIX = new RegExp(
  [
    String.raw`\(ValidationException\) when calling the \w+ operation:`,
    String.raw`ValidationException:(?! An error occurred)`,
    String.raw`(?:Error|Exception|InvalidArgument)\]?:? \[?(?:Error code: )?(?:400|422)\b(?: Bad Request\]?| INVALID_ARGUMENT\.| -|:)?`,
    String.raw`Error code: (?:400|422) -|\b400 (?:INVALID_ARGUMENT[.:]|Bad Request[\]:])`,
    String.raw`(?:BadRequestError|InvalidRequestError|AI_APICallError\]?|invalid_request_error):(?! (?:Error code|4\d\d|litellm\.))`,
  ].join('|'),
);
/** Providers' error messages, to recognise one that was pasted without a prefix. */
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
/** A fast check that avoids the slower patterns for most lines. */
export const MAY_BE_ERROR =
  /Error|Exception|Invalid|\b4(?:00|22)\b|[s.[]\d+[.:\]]|_error|tool(?:_calls'|'| output| call|Result|Config)/;
const HAS_BODY = /\{\s*$|[{,]\s*\\?["']?(?:error|message|detail)\\?["']?\s*:/;
const NO_MESSAGE = /^(?:Bad Request|Client Error|status code|for url)/;
const NEEDS_ESCAPE = /["\\\p{Cc}]/gu;
const CONTINUATION_LINE = /\n(?:\* GenerateContentRequest|Invalid JSON payload)/y;

/** The offset of a provider's error message in a line. Undefined if there is none, or if a JSON body follows. */
export function errorStart(line: string, before: number): number | undefined {
  if (!MAY_BE_ERROR.test(line.slice(0, before + 40))) return undefined;
  const prefix = ERROR_PREFIX.exec(line);
  const match = prefix ?? WORDING.exec(line);
  if (!match || match.index > before || HAS_BODY.test(line)) return undefined;
  const start = prefix ? match.index + match[0].length : match.index;
  const padding = line.slice(start).search(/[^\s*]/);
  return padding === -1 || NO_MESSAGE.test(line.slice(start + padding)) ? undefined : start + padding;
}

/** Wraps the message from `start` to the end of its line as providers do: `{"error":{"message":…}}`. */
export function readErrorText(passage: Passage, start: number): ParsedValue {
  let end = lineEnd(passage.text, start);
  while (matchAt(CONTINUATION_LINE, passage.text, end)) end = lineEnd(passage.text, end + 1);
  const message = slice(passage, start, start + passage.text.slice(start, end).trimEnd().length);
  const content = replaceAll(message, NEEDS_ESCAPE, escapeJson);
  const prefix = impliedPassage('{"error":{"message":"', { span: () => message.span(0, 0) });
  const suffix = impliedPassage('"}}', { span: () => message.span(message.text.length, message.text.length) });
  return { node: JsonNode.parse(join([prefix, content, suffix])) as JsonNode, syntax: 'text', end };
}
