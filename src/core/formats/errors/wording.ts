import type { JsonNode } from '../../json/node';
import type { FormatId, ProviderId } from '../events';
import type { DefinitionCause, ProblemKind, RequestCause } from './provider-error';

/** Words that prove a cause. */
export type KnownMessage = [pattern: RegExp, cause: RequestCause | DefinitionCause];

/** The messages of a target's definition rules, by rule id. */
export function ruleMessages(target: DefinitionCause['target'], patterns: Record<string, RegExp>): KnownMessage[] {
  return Object.entries(patterns).map(([rule, pattern]) => [pattern, { target, rule }]);
}

/** How one API writes its errors. */
export interface ErrorWording {
  format?: FormatId;
  provider?: ProviderId;
  /** Matches a message that only this API writes. */
  signature?: RegExp;
  /** Matches a message that all APIs of the provider write, so it shows the provider but not the format. */
  providerSignature?: RegExp;
  /** Whether only this API wraps an error in this way. `error` is the object that has the message. */
  isOwnEnvelope?(body: JsonNode, error: JsonNode): boolean;
  /** Matches the key of a body whose only member is an error. */
  errorKey?: RegExp;
  /** Its error body can be `{"message": …}` and nothing else. */
  hasBareMessage?: boolean;
  /** Patterns for the first keys of a path to a tool definition. */
  definitionPaths?: string[];
  /** Patterns for the first key of a path to a message. */
  historyPaths?: string[];
  /** In a path, the key after an index that counts from 1. */
  oneBasedIndexKey?: string;
  /** In a path, the key after an index that counts the members of an object. */
  memberIndexKey?: string;
  /** Matches the key, in a path, of a list that has only the function definitions. */
  functionListKey?: RegExp;
  /** Captures the name of the tool that a message is about. */
  toolName?: RegExp;
  /** Captures a list of quoted keys that lead to a place in a schema. */
  schemaPath?: RegExp;
  /** What SDKs print before the message in plain text. These patterns have no flags. */
  prefixes?: RegExp[];
  /** The first words of messages, to recognise one in plain text with no prefix. These patterns have no flags. */
  messageStarts?: RegExp[];
  /** The first pattern that matches a line gives its cause. */
  messages?: KnownMessage[];
  /** Words that suggest a problem. They only link the error to a finding that the request already has. */
  problems: Partial<Record<ProblemKind, RegExp>>;
}
