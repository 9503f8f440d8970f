import type { Tool } from '../../formats/events';
import type { Evidence } from '../../formats/evidence';
import type { JsonNode } from '../../json/node';
import type { Outline } from '../outline';

export type TargetId =
  'mcp' | 'openai' | 'openai-strict' | 'anthropic' | 'anthropic-strict' | 'gemini-json' | 'gemini' | 'bedrock';

/** Something about the request that a rule depends on. */
export type Condition =
  | 'chat'
  | 'responses'
  | 'own-format'
  | 'fine-tuned'
  | 'claude'
  | 'strict'
  | 'live'
  | 'mcp-2025'
  | 'mcp-2026'
  | 'mcp-names';

/** A part of a definition, and a clause that says what is wrong there. */
export type RuleMatch = [node: JsonNode, problem: string];

export interface TargetRule<Input> extends Evidence {
  /** Names the rule within its target. */
  id: string;
  /** By default the target rejects the definition. `discouraged` is allowed, but known to cause problems. */
  effect?: 'ignored' | 'discouraged';
  only?: Condition;
  /** A match rules out the complete keyword, so nothing inside it is reported. */
  coversChildren?: boolean;
  /** A sentence that says how to fix it. */
  advice: string;
  find(input: Input): RuleMatch[];
}

/** The definitions in one request. */
export interface RequestDefinitions {
  tools: readonly Tool[];
  /** The schemas that are to be enforced: those of strict tools, and of the answer. */
  strict: readonly Outline[];
}

/** An API that a definition can be sent to, with its requirements. */
export interface Target {
  label: string;
  tool: TargetRule<Tool>[];
  /** For a tool's input schema. */
  input: TargetRule<Outline>[];
  /** For a tool's output schema. */
  output?: TargetRule<Outline>[];
  /** For a Structured Output schema. */
  answer?: TargetRule<Outline>[];
  request: TargetRule<RequestDefinitions>[];
  /** The conditions to use when there is no request to read them from. */
  assumes?: Condition[];
}

export interface TargetIssue {
  rule: Omit<TargetRule<never>, 'find'>;
  node: JsonNode;
  problem: string;
}
