import { writeAnthropicTools } from '../formats/anthropic/write';
import { writeBedrockTools } from '../formats/bedrock/write';
import type { WriteTools } from '../formats/writable-tool';
import { writeGeminiTools } from '../formats/gemini/write';
import { writeMcpTools } from '../formats/mcp/write';
import { writeChatTools } from '../formats/openai-chat/write';
import type { TargetId } from '../schema/targets/target';
import type { NameRules } from './names';
import { patchForGemini, patchForMcp, patchForOpenAi, type Patch } from './patch';
import { ANTHROPIC_STRICT, GEMINI_DIALECT, OPENAI_STRICT, type Subset } from './subset';

/** How tools are converted and written for one target. */
interface Converter {
  write: WriteTools;
  toolNames: NameRules;
  propertyNames?: NameRules;
  /** With a subset, schemas are rebuilt. Without one, they are changed only if they violate a rule. */
  subset?: Subset;
  patch?: Patch;
  isStrict?: boolean;
}

const openAi = { write: writeChatTools, toolNames: { forbidden: /[^\w-]/g, maxLength: 64 } };
const anthropic = {
  write: writeAnthropicTools,
  toolNames: { forbidden: /[^\w-]/g, maxLength: 128 },
  propertyNames: { forbidden: /[^\w.-]/g, maxLength: 64 },
};
const geminiNames = { forbidden: /[^\w.:-]/g, maxLength: 128, first: /[a-zA-Z_]/ };

export const CONVERTERS: Record<TargetId, Converter> = {
  mcp: { write: writeMcpTools, toolNames: { forbidden: /[^\w.-]/g, maxLength: 128 }, patch: patchForMcp },
  openai: { ...openAi, patch: patchForOpenAi },
  'openai-strict': { ...openAi, subset: OPENAI_STRICT, isStrict: true },
  anthropic,
  'anthropic-strict': { ...anthropic, subset: ANTHROPIC_STRICT, isStrict: true },
  'gemini-json': { write: writeGeminiTools('parametersJsonSchema'), toolNames: geminiNames, patch: patchForGemini },
  gemini: {
    write: writeGeminiTools('parameters'),
    toolNames: geminiNames,
    propertyNames: { forbidden: /\W/g, maxLength: 64, first: /[a-zA-Z_]/ },
    subset: GEMINI_DIALECT,
  },
  bedrock: { ...anthropic, write: writeBedrockTools, toolNames: openAi.toolNames },
};
