import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import type { Envelope } from '../../read/types';
import { parseIfJsonText } from '../common/definitions';
import { field, firstField, stringAt } from '../common/fields';
import type { ProviderError } from './provider-error';
import type { WireEvent } from '../wire-event';
import type { Format } from '../format';
import { findPositions, parseMessage } from './message';
import { WORDINGS } from './wordings';

const ENVELOPE_KEY = /^(?:[eE]rror|[mM]essage|request_id|user_id|event_type|__type|ResponseMetadata|\w+Exception)$/;

/** The object that has the error's message, in the envelope of any provider, gateway or SDK. */
function errorIn(node: JsonNode, isResponse = false): JsonNode | undefined {
  const { value } = node;
  if (!isObject(value)) return undefined;
  if (isObject(value.error) || isObject(value.Error)) return node.object('error') ?? node.object('Error');
  if (value.type === 'error' || value.object === 'error' || value.__type !== undefined) return node;
  if (typeof value.message === 'string' && node.string('type')?.endsWith('_error')) return node;
  const [key, secondKey] = value.jsonrpc === undefined ? Object.keys(value) : [];
  if (key === undefined || secondKey !== undefined) return undefined;
  if (WORDINGS.some(({ errorKey }) => errorKey?.test(key))) return node.get(key);
  // Any program can log a single message, so its position or its words must show that it is an error.
  const text = value.message ?? value.Message ?? value.error;
  return typeof text === 'string' && (isResponse || /\btool|\bmessages\.\d/i.test(text)) ? node : undefined;
}

/** The field that has the error's words. */
function messageIn(error: JsonNode): JsonNode | undefined {
  const message = firstField(error, 'message', 'Message', 'errorText', 'error');
  if (!message) return typeof error.get('code')?.value === 'number' ? field(error, 'status') : undefined;
  // SGLang can put the status in `message` and the reason in `type`.
  return /^"?\d+"?$/.test(message.text) && error.string('type')?.includes(' ') ? error.get('type') : message;
}

/** Whether a document is at a position where a bare `{"message": …}` can only be an error response. */
function isErrorResponse({ status = 0, requestId }: Envelope, previous: WireEvent | undefined): boolean {
  if (status >= 400 && requestId !== undefined) return true;
  if (previous?.type !== 'request') return false;
  return status >= 400 || WORDINGS.some(({ format, hasBareMessage }) => hasBareMessage && format === previous.format);
}

export function readProviderError(node: JsonNode, isResponse = false): ProviderError | undefined {
  const error = errorIn(node, isResponse);
  if (!error) return undefined;
  // A gateway quotes the provider's own body.
  const quoted = parseIfJsonText(field(error, 'metadata', 'raw') ?? field(error, 'message'));
  const body = quoted?.items()[0] ?? quoted;
  const inner = isObject(body?.value) ? readProviderError(body) : error.object('error') && readProviderError(error);
  if (inner) return inner;
  const place = messageIn(error);
  if (typeof place?.value !== 'string') return undefined;
  const message = place.value;
  const api =
    WORDINGS.find((wording) => wording.isOwnEnvelope?.(node, error)) ??
    WORDINGS.find(({ signature }) => signature?.test(message));
  const paramPositions = findPositions(stringAt(error, 'param') ?? '');
  return {
    type: 'provider-error',
    format: api?.format,
    provider: (WORDINGS.find(({ providerSignature }) => providerSignature?.test(message)) ?? api)?.provider,
    ...parseMessage(message),
    ...(paramPositions.length > 0 && { positions: paramPositions }),
    generation: stringAt(error, 'failed_generation'),
    place,
  };
}

/** Applications log their own errors in almost the same shape, and those must not be reported. */
function isFromProvider(node: JsonNode, error: ProviderError, { status }: Envelope): boolean {
  if (error.format !== undefined || error.causes.length > 0 || error.positions.length > 0 || status !== undefined)
    return true;
  const body = errorIn(node);
  if (body?.has('param') || body?.string('type')?.endsWith('_error') || node.has('errorText')) return true;
  return node.children().every(({ key }) => ENVELOPE_KEY.test(String(key)));
}

/** Gateways and SDKs wrap each other's errors, so one reader handles all providers. */
export const providerErrorFormat: Format = {
  id: 'provider',
  label: 'Provider',
  traits: {},
  open: (emit) => ({
    read(node, envelope, previous) {
      const error = node.has('jsonrpc') ? undefined : readProviderError(node, isErrorResponse(envelope, previous));
      if (!error || !isFromProvider(node, error, envelope)) return undefined;
      emit(error);
      return 'error';
    },
  }),
};
