import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import type { Outline } from '../outline';

export type TargetId =
  'mcp' | 'openai' | 'openai-strict' | 'anthropic' | 'anthropic-strict' | 'gemini-json' | 'gemini' | 'bedrock';

/** Something about the request that a rule depends on. */
export type Condition =
  'chat' | 'responses' | 'fine-tuned' | 'claude' | 'strict' | 'live' | 'mcp-2025' | 'mcp-2026' | 'mcp-names';

/** Where a rule comes from, and when that was read or measured. */
export interface Evidence {
  source: string;
  date: string;
  /** `high`: the vendor's word, or many matching errors. `medium`: one measurement. `low`: sources disagree. */
  confidence: 'high' | 'medium' | 'low';
}

/** A part of a definition, and a clause that says what is wrong there. */
export type RuleMatch = [node: JsonNode, complaint: string];

export interface TargetRule<Subject> extends Evidence {
  /** Names the rule within its target. */
  id: string;
  /** `refused` unless given. `discouraged` is legal, but known to cause trouble. */
  effect?: 'ignored' | 'discouraged';
  only?: Condition;
  /** What lies inside a part that is barred outright needs no findings of its own. */
  coversChildren?: boolean;
  /** A sentence: the change that mends it. */
  advice: string;
  find(subject: Subject): RuleMatch[];
}

/** All that one request declares. */
export interface RequestDefinitions {
  tools: readonly Tool[];
  /** The schemas that are to be enforced: those of strict tools, and of the answer. */
  strict: readonly Outline[];
}

/** Somewhere a definition can be sent, and what it demands. */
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
  /** What holds where no request says otherwise. */
  assumes?: Condition[];
}

export interface TargetIssue {
  rule: Omit<TargetRule<never>, 'find'>;
  node: JsonNode;
  problem: string;
}
