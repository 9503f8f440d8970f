import { anthropic } from './anthropic';
import { bedrock } from './bedrock';
import { providerErrorFormat } from './errors';
import type { FormatId } from './events';
import type { Format } from './format';
import { gemini } from './gemini';
import { geminiInteractions } from './gemini-interactions';
import { langChain } from './langchain';
import { mcp } from './mcp';
import { modelText } from './model-text';
import { ollama } from './ollama';
import { openAiAgents } from './openai-agents';
import { openAiChat } from './openai-chat';
import { openAiResponses } from './openai-responses';
import { openTelemetry } from './opentelemetry';
import { pydanticAi } from './pydantic-ai';
import { springAi } from './spring-ai';
import { langfuse } from './traces/langfuse';
import { langSmith } from './traces/langsmith';
import { atif } from './transcripts/atif';
import { claudeCode } from './transcripts/claude-code';
import { codex } from './transcripts/codex';
import { geminiCli } from './transcripts/gemini-cli';
import { harmony } from './transcripts/harmony';
import { inspect } from './transcripts/inspect';
import { vercelAi } from './vercel-ai';

/** A document goes to the first format that recognises it, so formats that accept any `messages` list come late. */
export const FORMAT_BY_ID: Readonly<Record<FormatId, Format>> = {
  'claude-code': claudeCode,
  codex,
  'gemini-cli': geminiCli,
  harmony,
  atif,
  inspect,
  langfuse,
  langsmith: langSmith,
  mcp,
  'openai-agents': openAiAgents,
  'spring-ai': springAi,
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
  'model-text': modelText,
};

export const FORMATS: readonly Format[] = [...Object.values(FORMAT_BY_ID), providerErrorFormat];

export function traitsOf({ format }: { format: FormatId }): Format['traits'] {
  return FORMAT_BY_ID[format].traits;
}
