import type { JsonNode } from '../../json/node';
import type { FormatId, ProblemKind, ProviderId } from '../events';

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
  problems: Partial<Record<ProblemKind, RegExp>>;
}
