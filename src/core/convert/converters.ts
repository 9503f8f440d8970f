import { anthropicWriter } from '../formats/anthropic/write';
import { bedrockWriter } from '../formats/bedrock/write';
import type { ToolWriter } from '../formats/writable-tool';
import { geminiWriter } from '../formats/gemini/write';
import { mcpWriter } from '../formats/mcp/write';
import { chatWriter } from '../formats/openai-chat/write';
import type { TargetId } from '../schema/targets/target';
import type { NameRules } from './names';
import { patchForGemini, patchForMcp, patchForOpenAi, type Patch } from './patch';
import { ANTHROPIC_STRICT, GEMINI_DIALECT, OPENAI_STRICT, type Subset } from './subset';

/** How tools are converted and written for one target. */
interface Converter {
  writer: ToolWriter;
  toolNames: NameRules;
  propertyNames?: NameRules;
  /** With a subset, schemas are rebuilt. Without one, they are changed only if they violate a rule. */
  subset?: Subset;
  patch?: Patch;
  isStrict?: boolean;
  /** The rules for a tool that already has `strict`. */
  strictTarget?: TargetId;
}

const openAi = { writer: chatWriter, toolNames: { forbidden: /[^\w-]/g, maxLength: 64 } };
const anthropic = {
  writer: anthropicWriter,
  toolNames: { forbidden: /[^\w-]/g, maxLength: 128 },
  propertyNames: { forbidden: /[^\w.-]/g, maxLength: 64 },
};
const geminiNames = { forbidden: /[^\w.:-]/g, maxLength: 128, first: /[a-zA-Z_]/ };

export const CONVERTERS: Record<TargetId, Converter> = {
  mcp: { writer: mcpWriter, toolNames: { forbidden: /[^\w.-]/g, maxLength: 128 }, patch: patchForMcp },
  openai: { ...openAi, patch: patchForOpenAi, strictTarget: 'openai-strict' },
  'openai-strict': { ...openAi, subset: OPENAI_STRICT, isStrict: true },
  anthropic: { ...anthropic, strictTarget: 'anthropic-strict' },
  'anthropic-strict': { ...anthropic, subset: ANTHROPIC_STRICT, isStrict: true },
  'gemini-json': { writer: geminiWriter('parametersJsonSchema'), toolNames: geminiNames, patch: patchForGemini },
  gemini: {
    writer: geminiWriter('parameters'),
    toolNames: geminiNames,
    propertyNames: { forbidden: /\W/g, maxLength: 64, first: /[a-zA-Z_]/ },
    subset: GEMINI_DIALECT,
  },
  bedrock: { ...anthropic, writer: bedrockWriter, toolNames: openAi.toolNames },
};
