import type { Format } from './format';
import { mcp } from './mcp';
import { openAiChat } from './openai-chat';

/** A document goes to the first format that knows it. */
export const FORMATS: readonly Format[] = [mcp, openAiChat];
