import { traitsOf } from '../../formats';
import type { ModelRequest, ProviderId, Schema } from '../../formats/events';
import type { ProviderError } from '../../formats/errors/provider-error';
import type { RequestRoute } from '../../formats/traits';
import type { Envelope } from '../../read/types';
import type { Exchange } from '../../run/run';
import { TARGETS } from '../../schema/targets';
import { ollama } from '../../schema/targets/ollama';
import type { Condition, Target } from '../../schema/targets/target';
import type { Severity } from '../finding';

/** Where a request was sent, as far as the input shows. */
export interface Destination {
  provider: ProviderId;
  /** The maximum severity of its rules. It is a warning if only the model's name suggests the provider. */
  maxSeverity: Severity;
  conditions: Condition[];
  via?: RequestRoute;
}

export const PROVIDER_NAMES: Record<ProviderId, string> = {
  openai: 'OpenAI',
  anthropic: 'Anthropic',
  gemini: 'Gemini',
  bedrock: 'Bedrock',
  ollama: 'Ollama',
};

const HOSTS: [RegExp, ProviderId][] = [
  [/(?:^|\.)(?:api\.openai\.com|openai\.azure\.com)$/, 'openai'],
  [/^api\.anthropic\.com$/, 'anthropic'],
  [/(?:generativelanguage|aiplatform)\.googleapis\.com$/, 'gemini'],
  [/^bedrock-runtime[.-]/, 'bedrock'],
];
const MODELS: [RegExp, ProviderId | 'other'][] = [
  [/gpt-oss|qwen|llama|deepseek|glm|kimi|minimax|m[ia]xtral|[a-z]stral|grok|gemma/i, 'other'],
  [/(?:^|[/:])(?:gpt-|chatgpt|codex|o\d(?:-|$))/i, 'openai'],
  [/claude/i, 'anthropic'],
  [/gemini/i, 'gemini'],
];

const match = <T>(table: [RegExp, T][], text = ''): T | undefined => table.find(([pattern]) => pattern.test(text))?.[1];

export function hostOf({ url = '', headers }: Envelope): string | undefined {
  return /^\w+:\/\/([^/:?]+)/.exec(url)?.[1] ?? headers?.get('host');
}

/** Gemini and Bedrock have the model's name in the URL. */
export function modelOf({ model, envelope }: ModelRequest): string | undefined {
  return model ?? /\/models?\/([^/]+)/.exec(envelope.url ?? '')?.[1];
}

/** Gateways and other vendors use some formats too, so the host, the error and the model's name also count. */
function inferProvider(
  request: ModelRequest,
  error: ProviderError | undefined,
): Pick<Destination, 'provider' | 'maxSeverity'> | undefined {
  const { model, envelope, isFullBody, tools, answerSchema } = request;
  const { provider: formatProvider, usedByOthers, hasUndocumentedRules } = traitsOf(request);
  if (!formatProvider) return undefined;
  if (hasUndocumentedRules) return { provider: formatProvider, maxSeverity: 'note' };
  if (!usedByOthers) return { provider: formatProvider, maxSeverity: 'error' };
  const host = hostOf(envelope);
  const modelProvider = match(MODELS, modelOf(request));
  if (match(HOSTS, host) === formatProvider) return { provider: formatProvider, maxSeverity: 'error' };
  if (modelProvider === 'other') return undefined;
  const errorProvider = error?.provider;
  if (errorProvider === formatProvider) return { provider: formatProvider, maxSeverity: 'error' };
  const isDistinctiveFormat = usedByOthers === 'rarely' || (usedByOthers === 'sometimes' && isFullBody);
  if (isDistinctiveFormat && host === undefined && (modelProvider ?? formatProvider) === formatProvider)
    return { provider: formatProvider, maxSeverity: 'error' };
  if (errorProvider) return { provider: errorProvider, maxSeverity: 'error' };
  if (modelProvider) return { provider: modelProvider, maxSeverity: 'warning' };
  const asksStrict = tools?.some(({ strict }) => strict) || isStrictAnswer(answerSchema);
  const isLikely = host === undefined && model === undefined && (asksStrict || usedByOthers === 'sometimes');
  return isLikely ? { provider: formatProvider, maxSeverity: 'warning' } : undefined;
}

export function destinationOf({ request, error }: Exchange): Destination | undefined {
  const inferred = request && inferProvider(request, error);
  if (!inferred) return undefined;
  const { model = '', node, envelope } = request;
  const traits = traitsOf(request);
  const url = envelope.url ?? '';
  const conditions: Condition[] = [traits.endpoint ?? 'chat'];
  if (traits.provider === inferred.provider) conditions.push('own-format');
  if (model.startsWith('ft:')) conditions.push('fine-tuned');
  if (/claude/i.test(model + url)) conditions.push('claude');
  if (node.has('setup') || url.includes('BidiGenerateContent')) conditions.push('live');
  return { conditions, via: traits.routeOf?.(request), ...inferred };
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
