import { anthropic } from './anthropic';
import { bedrock } from './bedrock';
import { providerErrorFormat } from './errors';
import type { FormatId } from './events';
import type { Format } from './format';
import { gemini } from './gemini';
import { geminiInteractions } from './gemini-interactions';
import { langChain } from './langchain';
import { mcp } from './mcp';
import { ollama } from './ollama';
import { openAiChat } from './openai-chat';
import { openAiResponses } from './openai-responses';
import { openTelemetry } from './opentelemetry';
import { pydanticAi } from './pydantic-ai';
import { vercelAi } from './vercel-ai';

/** A document goes to the first format that recognises it, so formats that accept any `messages` list come late. */
export const FORMAT_BY_ID: Readonly<Record<FormatId, Format>> = {
  mcp,
  'pydantic-ai': pydanticAi,
  langchain: langChain,
  'vercel-ai': vercelAi,
  bedrock,
  anthropic,
  'gemini-interactions': geminiInteractions,
  'openai-responses': openAiResponses,
  gemini,
  ollama,
  'openai-chat': openAiChat,
  opentelemetry: openTelemetry,
};

export const FORMATS: readonly Format[] = [...Object.values(FORMAT_BY_ID), providerErrorFormat];

export function traitsOf({ format }: { format: FormatId }): Format['traits'] {
  return FORMAT_BY_ID[format].traits;
}
