import type { FormatId, ProviderError, Schema } from '../../formats/events';
import type { Exchange } from '../../run/run';
import { TARGETS } from '../../schema/targets';
import { ollama } from '../../schema/targets/ollama';
import type { Condition, Target } from '../../schema/targets/target';
import type { Severity } from '../finding';

type Provider = 'openai' | 'anthropic' | 'gemini' | 'bedrock' | 'ollama';

/** Where a request was sent, as far as the paste shows. */
export interface Destination {
  provider: Provider;
  /** The gravest that its rules can be: an error only where more than a model's name shows the provider. */
  maxSeverity: Severity;
  conditions: Condition[];
  /** Gemini's SDK rewrites `parameters` before sending it, and Vertex may take more keys. */
  via?: 'sdk' | 'vertex';
}

const HOSTS: [RegExp, Provider][] = [
  [/(?:^|\.)(?:api\.openai\.com|openai\.azure\.com)$/, 'openai'],
  [/^api\.anthropic\.com$/, 'anthropic'],
  [/(?:generativelanguage|aiplatform)\.googleapis\.com$/, 'gemini'],
  [/^bedrock-runtime[.-]/, 'bedrock'],
];
const MODELS: [RegExp, Provider | 'other'][] = [
  [/gpt-oss|qwen|llama|deepseek|glm|kimi|minimax|m[ia]xtral|[a-z]stral|grok|gemma/i, 'other'],
  [/(?:^|[/:])(?:gpt-|chatgpt|codex|o\d(?:-|$))/i, 'openai'],
  [/claude/i, 'anthropic'],
  [/gemini/i, 'gemini'],
];
const OWNERS: Partial<Record<FormatId, Provider>> = {
  'openai-chat': 'openai',
  'openai-responses': 'openai',
  anthropic: 'anthropic',
  gemini: 'gemini',
  'gemini-interactions': 'gemini',
  bedrock: 'bedrock',
  ollama: 'ollama',
};
const OPENAI_WORDING = /^Invalid schema for (?:function|response_format)/;

const match = <T>(table: [RegExp, T][], text = ''): T | undefined => table.find(([pattern]) => pattern.test(text))?.[1];

/** The provider whose wording or shape an error has. */
export function providerOfError({ message, format }: ProviderError): Provider | undefined {
  return OPENAI_WORDING.test(message) ? 'openai' : format && OWNERS[format];
}

function locate({ request, error }: Exchange): Pick<Destination, 'provider' | 'maxSeverity'> | undefined {
  const { format, model, envelope, isFullBody, tools, answerSchema } = request!;
  const owner = OWNERS[format];
  if (!owner) return undefined;
  if (format === 'gemini-interactions') return { provider: owner, maxSeverity: 'note' };
  if (owner === 'gemini' || owner === 'bedrock' || owner === 'ollama') return { provider: owner, maxSeverity: 'error' };
  // The other three shapes are also spoken by gateways and by other vendors.
  const host = /^\w+:\/\/([^/:?]+)/.exec(envelope.url ?? '')?.[1] ?? envelope.headers?.get('host');
  const named = match(MODELS, model ?? /\/models?\/([^/]+)/.exec(envelope.url ?? '')?.[1]);
  if (match(HOSTS, host) === owner) return { provider: owner, maxSeverity: 'error' };
  if (named === 'other') return undefined;
  const speaker = error && providerOfError(error);
  if (speaker === owner) return { provider: owner, maxSeverity: 'error' };
  const isOwnShape = format === 'anthropic' || (format === 'openai-responses' && isFullBody);
  if (isOwnShape && host === undefined && (named ?? owner) === owner) return { provider: owner, maxSeverity: 'error' };
  if (speaker) return { provider: speaker, maxSeverity: 'error' };
  if (named) return { provider: named, maxSeverity: 'warning' };
  const asksStrict = tools?.some(({ strict }) => strict) || isStrictAnswer(answerSchema);
  const isLikely = host === undefined && model === undefined && (asksStrict || format === 'openai-responses');
  return isLikely ? { provider: owner, maxSeverity: 'warning' } : undefined;
}

export function destinationOf(exchange: Exchange): Destination | undefined {
  const located = exchange.request && locate(exchange);
  if (!located) return undefined;
  const { format, model = '', node, envelope } = exchange.request!;
  const url = envelope.url ?? '';
  const conditions: Condition[] = [format === 'openai-responses' ? 'responses' : 'chat'];
  if (model.startsWith('ft:')) conditions.push('fine-tuned');
  if (/claude/i.test(model + url)) conditions.push('claude');
  if (node.has('setup') || url.includes('BidiGenerateContent')) conditions.push('live');
  const via = node.object('config') ? 'sdk' : url.includes('aiplatform') ? 'vertex' : undefined;
  return { ...located, conditions, via: format === 'gemini' ? via : undefined };
}

export const isStrictAnswer = (schema?: Schema): boolean => schema?.node.parent?.get('strict')?.value === true;

/** The rules for one tool's or answer's schema. */
export function targetAt({ provider, via }: Destination, schema: Schema | undefined, isStrict = false): Target {
  if (provider === 'ollama') return ollama;
  if (provider === 'bedrock') return TARGETS.bedrock;
  if (provider !== 'gemini') return TARGETS[isStrict ? (`${provider}-strict` as const) : provider];
  // The SDK sends a schema that has `$schema` as JSON Schema.
  return TARGETS[schema?.dialect && !(via === 'sdk' && schema.node.has('$schema')) ? 'gemini' : 'gemini-json'];
}
