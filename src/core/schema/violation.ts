import type { JsonNode } from '../json/node';

/** One keyword that a value fails, whichever engine found it. */
export interface Violation {
  /** `false` for the schema `false`, which allows no value. */
  keyword: string;
  /** The part of the value that fails it. */
  value: JsonNode;
  /** The keyword in the schema as pasted. */
  rule: JsonNode;
  /** The schema that contains the keyword, as JSON Schema. */
  schema: JsonNode;
  /** The property that is missing or not allowed. */
  property?: string;
  /** For a union with no closest branch: how each branch rejects the value. */
  alternatives?: readonly Violation[];
}

export type Validation =
  | {
      state: 'passed' | 'failed';
      violations: readonly Violation[];
      /** Violations of `format`, which never change the verdict. */
      badFormats?: readonly Violation[];
    }
  | {
      state: 'unchecked';
      /** A sentence: why there is no verdict. */
      reason: string;
      /** The part of the schema that is the cause. */
      rule?: JsonNode;
      /** The schema is valid, but validating this value would exceed a limit. */
      isPastLimit?: boolean;
      /** The schema may be valid, but it needs a remote document or an unsupported dialect. */
      isUnsupported?: boolean;
    };

export function violationOf(schema: JsonNode, keyword: string, value: JsonNode, property?: string): Violation {
  return { keyword, value, rule: schema.get(keyword) ?? schema, schema, property };
}

/** Whether two nodes are the same part of a value. */
export function isSamePart(a: JsonNode | undefined, b: JsonNode | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && a.key === b.key && a.parent?.value === b.parent?.value);
}
