import type { JsonNode } from '../json/node';
import { isContainer, isObject } from '../json/value';

/** A value under these keys is a tool's data, a schema or a fragment, even if it looks like a message. */
const DATA_KEY =
  /^(?:arguments|delta|structured_?content|\$defs|examples|tool_?(?:input|output|args|arguments|(?:use_?)?result|response))$/i;
/** These keys have a tool's data only in the record of a tool run. In other records they have a model's messages. */
const TOOL_RECORD_DATA_KEY = /(?:^|\.)(?:args|inputs?|outputs?|result|content|parameters)(?:\.value)?$/;
const TOOL_NAME_KEYS = ['tool', 'toolName', 'tool_name', 'tool.name'];
const KIND_KEYS = ['type', 'run_type', 'kind', 'span_type', 'openinference.span.kind'];
const OUTPUT_KEY = /^(?:res(?:ponse|ult)?|outputs?|completion|error)(?:$|[._A-Z])/;
const REQUEST_KEYS = ['request', 'request_body', 'requestBody', 'requestBodyValues', 'body', 'payload'];
const CALL_KEYS = ['arguments', 'args', 'function', 'function_call', 'functionCall', 'tool_calls'];
const RESPONSE_KEYS = ['response', 'response_body', 'responseBody', 'required_action'];

function isToolRecord(node: JsonNode): boolean {
  return (
    TOOL_NAME_KEYS.some((key) => node.string(key)) ||
    KIND_KEYS.some((key) => node.string(key)?.toLowerCase() === 'tool')
  );
}

/** The members of a log record or a trace that may contain messages, sorted so that a request is before its response. */
export function wrappedMembers(node: JsonNode): JsonNode[] {
  if (node.string('type') === 'object' && node.has('properties')) return [];
  const children = node.children().filter(({ value }) => isContainer(value) || typeof value === 'string');
  if (!isObject(node.value)) return children;
  const isTool = isToolRecord(node);
  const rank = ({ key }: JsonNode): number => Number(OUTPUT_KEY.test(String(key)));
  return children
    .filter(({ key }) => !DATA_KEY.test(String(key)) && !(isTool && TOOL_RECORD_DATA_KEY.test(String(key))))
    .sort((a, b) => rank(a) - rank(b));
}

/** Whether a record has a request among its members, as a proxy's log or an SDK's error does. */
export function containsRequest(node: JsonNode): boolean {
  return REQUEST_KEYS.some((key) => node.present(key));
}

/** The responses among the members of a record. */
export function responsesIn(node: JsonNode): JsonNode[] {
  return RESPONSE_KEYS.map((key) => node.present(key)).filter((response) => response !== undefined);
}

/** Whether a value is a call, or a part of one, with no message around it. */
export function isCallExcerpt(node: JsonNode): boolean {
  return !node.has('role') && CALL_KEYS.some((key) => node.has(key));
}
