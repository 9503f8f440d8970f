import type { JsonNode } from '../json/node';

/** One keyword that a value fails, whichever engine found it. */
export interface Violation {
  keyword: string;
  /** The part of the value that fails it. */
  value: JsonNode;
  /** The keyword in the schema as pasted. */
  rule: JsonNode;
  /** The property that is missing or not allowed. */
  property?: string;
}

export type Validation =
  | { state: 'passed' | 'failed'; violations: readonly Violation[] }
  | {
      state: 'unchecked';
      /** A clause: why there is no verdict. */
      reason: string;
      /** The part of the schema that is to blame. */
      rule?: JsonNode;
    };
