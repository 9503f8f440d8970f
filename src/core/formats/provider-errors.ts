import type { JsonNode } from '../json/node';
import { isObject, type JsonObject } from '../json/value';
import type { Envelope } from '../read/types';
import { parseIfJsonText } from './common/definitions';
import { field, firstField, stringAt } from './common/fields';
import type { ErrorPosition, FormatId, ProviderError } from './events';
import type { Format } from './format';

/** A path with an index, in any provider's notation: `tools.4.name`, `messages.[2].role`, `properties[city].type`. */
const POSITION =
  /\b(?:tool_?[cC]onfig\.)?(?:tools|functions|function_?[dD]eclarations|messages|input|contents)(?:\.?\[\d+\]|\.\d+)(?:\.?\[[^\]\s]{1,200}\]|\.[\w$-]+){0,100}/g;
const BEDROCK_EXCEPTION = /^(?:validation|throttling|modelStreamError|internalServer|serviceUnavailable)Exception$/;
const ENVELOPE_KEY = /^(?:[eE]rror|message|request_id|user_id|event_type|__type|ResponseMetadata|\w+Exception)$/;
const WORDINGS: [RegExp, FormatId][] = [
  [/GenerateContentRequest|function_declarations|function response (?:turn|parts)|thought_signature/, 'gemini'],
  [/toolConfig|toolSpec|toolUse|toolResult|ValidationException/, 'bedrock'],
  [/input_schema|`?tool_(?:use|result)`? (?:ids|block)|tool_use_id|tools\.\d+\.custom/, 'anthropic'],
  [/No tool (?:output|call) found for|\binput\[\d+\]/, 'openai-responses'],
  [/tools\[\d+\]\.function\b|'tool_calls'/, 'openai-chat'],
];

function positionsIn(text: string): ErrorPosition[] {
  return [...new Set(text.match(POSITION))].map((path) => ({
    path,
    keys: [...path.matchAll(/\[['"]?([^\]]*?)['"]?\]|[^.[]+/g)].map(([name, key]) => key ?? name),
  }));
}

/** The object or string that says what went wrong, in the envelope of any provider, gateway or SDK. */
function errorIn(node: JsonNode): JsonNode | undefined {
  const value = node.value as JsonObject;
  if (isObject(value.error) || isObject(value.Error)) return node.object('error') ?? node.object('Error');
  if (value.type === 'error' || value.object === 'error' || value.__type !== undefined) return node;
  if (typeof value.message === 'string' && node.string('type')?.endsWith('_error')) return node;
  const keys = value.jsonrpc === undefined ? Object.keys(value) : [];
  if (keys.length !== 1) return undefined;
  if (BEDROCK_EXCEPTION.test(keys[0]!)) return node.get(keys[0]!);
  // A lone message could be anyone's, unless it speaks of tools as a provider does.
  const text = value.message ?? value.error;
  return typeof text === 'string' && /\btool|\bmessages\.\d/i.test(text) ? node : undefined;
}

function formatOf(node: JsonNode, error: JsonNode, message: string): FormatId | undefined {
  if (node.string('type') === 'error' && error !== node) return 'anthropic';
  if (/^[A-Z_]+$/.test(error.string('status') ?? '')) return 'gemini';
  return WORDINGS.find(([wording]) => wording.test(message))?.[1];
}

export function readProviderError(node: JsonNode): ProviderError | undefined {
  const error = errorIn(node);
  if (!error) return undefined;
  // A gateway quotes the provider's own body.
  const quoted = parseIfJsonText(field(error, 'metadata', 'raw') ?? field(error, 'message'));
  const body = quoted?.items()[0] ?? quoted;
  const inner = isObject(body?.value) ? readProviderError(body) : error.object('error') && readProviderError(error);
  if (inner) return inner;
  const said =
    firstField(error, 'message', 'Message', 'errorText', 'error') ??
    (typeof error.get('code')?.value === 'number' ? field(error, 'status') : undefined);
  if (typeof said?.value !== 'string') return undefined;
  const message = said.value;
  const named = positionsIn(stringAt(error, 'param') ?? '');
  return {
    type: 'provider-error',
    format: formatOf(node, error, message),
    message,
    positions: named.length > 0 ? named : positionsIn(message),
    generation: stringAt(error, 'failed_generation'),
    place: said,
  };
}

/** Applications log errors of their own in much the same shape. */
function isProviders(node: JsonNode, error: ProviderError, { status }: Envelope): boolean {
  if (error.format !== undefined || error.positions.length > 0 || status !== undefined) return true;
  const body = errorIn(node)!;
  if (body.has('param') || body.string('type')?.endsWith('_error') || node.has('errorText')) return true;
  return Object.keys(node.value as JsonObject).every((key) => ENVELOPE_KEY.test(key));
}

/** Gateways and SDKs pass errors on in each other's envelopes, so one reader takes them all. */
export const providerErrors: Format = {
  id: 'provider',
  label: 'Provider',
  open: (emit) => ({
    read(node, envelope) {
      const error = isObject(node.value) && !node.has('jsonrpc') ? readProviderError(node) : undefined;
      if (!error || !isProviders(node, error, envelope)) return undefined;
      emit(error);
      return 'error';
    },
  }),
};
