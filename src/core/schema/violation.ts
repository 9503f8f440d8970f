import type { JsonNode } from '../json/node';

/** One keyword that a value fails, whichever engine found it. */
export interface Violation {
  /** `false` stands for a schema that allows nothing. */
  keyword: string;
  /** The part of the value that fails it. */
  value: JsonNode;
  /** The keyword in the schema as pasted. */
  rule: JsonNode;
  /** The schema that holds the keyword, as JSON Schema. */
  schema: JsonNode;
  /** The property that is missing or not allowed. */
  property?: string;
  /** For a union with no closest branch: how each branch refuses this same value. */
  alternatives?: readonly Violation[];
}

export type Validation =
  | {
      state: 'passed' | 'failed';
      violations: readonly Violation[];
      /** Breaches of `format`, which never change the verdict. */
      badFormats?: readonly Violation[];
    }
  | {
      state: 'unchecked';
      /** A sentence: why there is no verdict. */
      reason: string;
      /** The part of the schema that is to blame. */
      rule?: JsonNode;
      /** The schema is sound, but checking this value against it is past a limit. */
      isPastLimit?: boolean;
      /** The schema may be sound, but it needs a document or a dialect that we do not have. */
      isUnsupported?: boolean;
    };

export function violationOf(schema: JsonNode, keyword: string, value: JsonNode, property?: string): Violation {
  return { keyword, value, rule: schema.get(keyword) ?? schema, schema, property };
}

/** Whether two nodes are the same part of a value. */
export function isSamePart(a: JsonNode | undefined, b: JsonNode | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && a.key === b.key && a.parent?.value === b.parent?.value);
}
