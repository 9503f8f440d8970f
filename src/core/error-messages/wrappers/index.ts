import type { Reader } from '../types';
import { groq } from './groq';
import { HOSTS } from './hosts';
import { langChain, n8n } from './langchain';
import { fastMcp, mcpPython } from './mcp-python';
import { mcpTransport } from './mcp-transport';
import { mcpTypeScript } from './mcp-typescript';
import { MODEL_SERVERS } from './model-servers';
import { openAiAgents } from './openai-agents';
import { pydanticAi } from './pydantic-ai';
import { vercelAi } from './vercel-ai';

/** Frameworks that wrap the error of a validator or a parser. They give the tool's name and what was checked. */
export const WRAPPERS: readonly Reader[] = [
  mcpTypeScript,
  mcpPython,
  mcpTransport,
  fastMcp,
  langChain,
  n8n,
  vercelAi,
  openAiAgents,
  pydanticAi,
  groq,
  ...MODEL_SERVERS,
  ...HOSTS,
];
