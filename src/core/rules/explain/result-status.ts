import { jsonIn } from '../../json/embedded';
import { isObject, member, type Json, type JsonObject } from '../../json/value';
import { readLiteral } from '../../read/literal';
import { looksLikeError } from './error-wording';

/**
 * Which signs of a failure count. `isError`: only that flag, because the result is marked as a success. `fields`: also
 * status fields and exit codes. `text`: also text that reads like an error, because the format has no error flag.
 */
export type FailureSigns = 'isError' | 'fields' | 'text';

/** The error's text for a failure, `false` for an explicit success, and undefined if the value says neither. */
type Status = string | false | undefined;

const MAX_DEPTH = 8;
/** A status is at the start or the end of a text. */
const EDGE_LENGTH = 160;
const MAX_LITERAL_LENGTH = 4000;

/** The keys under which frameworks and MCP put what a tool returned. */
const WRAPPER_KEYS = ['Ok', 'result', 'response', 'output', 'value', 'json', 'structuredContent', 'content', 'text'];
const ENVELOPE_KEY = /^(?:type|jsonrpc|id|name|annotations|_?meta|metadata|is_?error)$/i;
const MESSAGE_KEYS = ['error', 'message', 'error_message', 'errorMessage', 'statusMessage', 'reason', 'stderr'];
const EXIT_CODE_KEYS = ['exit_code', 'exitCode', 'returncode', 'return_code'];
const RECORD_ID = /^id$|(?<!request|trace|correlation|call|error)(?:_id|Id)$/;

const JSON_START = /^\s*(?:\{\s*["']|\[\s*\{)/;
/** Most results have none of these, and are then not parsed. */
const MAY_HAVE_FAILED = /error|fail|false|(?:code|status)\W{2,12}[1-9]/i;
const EXIT_CODE =
  /^(?:exit code:? |process exited with code |\[(?:the )?command (?:finished|completed) with exit code |<returncode>)(-?\d+)(?:\.?\]|<\/returncode>)?$/im;
/** The end of an MCP result that Python printed. */
const PRINTED_FLAG = /\bis_?error=True\b[\w=', ]*\)?$/i;

function messageOf(value: Json | undefined, depth = 0): string {
  if (typeof value === 'string') return value;
  if (!value || typeof value !== 'object' || depth > MAX_DEPTH) return '';
  const parts = Array.isArray(value) ? value : [...MESSAGE_KEYS, ...WRAPPER_KEYS].map((key) => member(value, key));
  return parts.map((part) => messageOf(part, depth + 1)).find(Boolean) ?? '';
}

function exitCodeOf(object: JsonObject): Json | undefined {
  return [object, object.metadata, object.outcome]
    .flatMap((holder) => (isObject(holder) ? EXIT_CODE_KEYS.map((key) => holder[key]) : []))
    .find((code) => typeof code === 'number');
}

/** In a record, such as a payment or a job, `status` and `error` describe the record and not the call. */
function isRecord(object: JsonObject): boolean {
  const keys = Object.keys(object);
  const isErrorFirst = keys[0] === 'error' || object[keys[0] ?? ''] === 'error';
  return !isErrorFirst && !object.jsonrpc && keys.some((key) => RECORD_ID.test(key));
}

function hasError(object: JsonObject): boolean {
  // Pydantic AI sends Gemini a `call_error`.
  const error = object.error ?? object.call_error;
  if (typeof error === 'string') return !/^(?:none|null|ok|)$/i.test(error);
  return error === true || (isObject(error) && Object.values(error).some(Boolean));
}

export function isMarkedAsSuccess({ isError, is_error, success, ok, status }: JsonObject): boolean {
  const isSuccessStatus = typeof status === 'string' && /^(?:ok|success)$/i.test(status);
  return (isError ?? is_error) === false || (success ?? ok) === true || isSuccessStatus;
}

function hasFailureField(object: JsonObject): boolean {
  if ((object.success ?? object.ok) === false) return true;
  const status = object.status ?? object.response_status ?? object.status_code ?? object.statusCode;
  const isBadStatus =
    typeof status === 'number'
      ? status >= 400 && status < 600
      : typeof status === 'string' && /^(?:error|failed|failure)$/i.test(status);
  return (isBadStatus || hasError(object)) && !isRecord(object);
}

function statusOfObject(object: JsonObject, evidence: FailureSigns, depth: number): Status {
  if ((object.isError ?? object.is_error) === true) return messageOf(object);
  const isSuccess = isMarkedAsSuccess(object);
  if (evidence !== 'isError') {
    const code = exitCodeOf(object);
    if (code !== undefined) return code !== 0 && messageOf(object);
    if (!isSuccess && hasFailureField(object)) return messageOf(object);
  }
  // Any other key shows that this is the tool's own data, such as a file with its `content`.
  const isWrapper = Object.keys(object).every((key) => WRAPPER_KEYS.includes(key) || ENVELOPE_KEY.test(key));
  for (const key of isWrapper ? WRAPPER_KEYS : []) {
    const status = statusOf(object[key], isSuccess ? 'isError' : evidence, depth + 1);
    if (status !== undefined) return status;
  }
  return undefined;
}

function statusOfText(text: string, evidence: FailureSigns, depth: number): Status {
  if (JSON_START.test(text)) {
    if (!MAY_HAVE_FAILED.test(text)) return undefined;
    const node = jsonIn(text) ?? (text.length <= MAX_LITERAL_LENGTH ? readLiteral(text)?.node : undefined);
    const status = node && statusOf(node.value, evidence, depth + 1);
    if (node) return status === '' ? text : status;
  }
  const end = text.slice(-EDGE_LENGTH);
  if (PRINTED_FLAG.test(end)) return text;
  if (evidence === 'isError') return undefined;
  const code = (EXIT_CODE.exec(text.slice(0, EDGE_LENGTH)) ?? EXIT_CODE.exec(end))?.[1];
  if (code !== undefined) return code !== '0' && text;
  return evidence === 'text' && looksLikeError(text) ? text : undefined;
}

function statusOf(value: Json | undefined, evidence: FailureSigns, depth: number): Status {
  if (value === undefined || depth > MAX_DEPTH) return undefined;
  if (typeof value === 'string') return statusOfText(value, evidence, depth);
  if (isObject(value)) return statusOfObject(value, evidence, depth);
  // In a list of content blocks, the first shows the status. Any other list is data.
  const first = Array.isArray(value) ? value[0] : undefined;
  const isBlock = isObject(first) && (first.type === 'text' || 'json' in first || 'stdout' in first);
  return isBlock ? statusOf(first, evidence, depth + 1) : undefined;
}

/** The error's text, if a tool's result reports a failure at any nesting. It is empty if the result has no message. */
export function failureIn(value: Json | undefined, evidence: FailureSigns): string | undefined {
  const status = statusOf(value, evidence, 0);
  return status === false ? undefined : status;
}
