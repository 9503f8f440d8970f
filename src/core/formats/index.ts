import { anthropic } from './anthropic';
import { bedrock } from './bedrock';
import type { Format } from './format';
import { gemini } from './gemini';
import { geminiInteractions } from './gemini-interactions';
import { langChain } from './langchain';
import { mcp } from './mcp';
import { ollama } from './ollama';
import { openAiChat } from './openai-chat';
import { openAiResponses } from './openai-responses';
import { openTelemetry } from './opentelemetry';
import { providerErrors } from './provider-errors';
import { pydanticAi } from './pydantic-ai';
import { vercelAi } from './vercel-ai';

/** A document goes to the first format that knows it, so those that take any `messages` list come late. */
export const FORMATS: readonly Format[] = [
  mcp,
  pydanticAi,
  langChain,
  vercelAi,
  bedrock,
  anthropic,
  geminiInteractions,
  openAiResponses,
  gemini,
  ollama,
  openAiChat,
  openTelemetry,
  providerErrors,
];
