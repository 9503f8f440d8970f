import type { JsonNode } from '../../../json/node';
import type { Shape } from '../../../schema/meaning/shape';
import type { Violation } from '../../../schema/violation';
import type { ValueCauseId } from './rules';

/** A change to one member. With none of the optional fields, the member is removed. */
export interface ValueEdit {
  part: JsonNode;
  /** New JSON text for the value. */
  value?: string;
  /** A new name for the key. */
  key?: string;
  /** JSON text that replaces both the key and the value. */
  member?: string;
}

/** A possible fix that is not validated yet. */
export interface Suggestion {
  /** An imperative, such as "Send it as 5". `target` is "it" or a pointer. */
  advice: (target: string) => string;
  /** The same in the past tense, such as "Sent as 5". */
  done: string;
  edit: ValueEdit;
}

/** One reason why a value fails. It may explain several violations. */
export interface ValueCause {
  id: ValueCauseId;
  /** The part of the value that is wrong. */
  part: JsonNode;
  /** Underline the part's key, and not its value. */
  isAtKey?: boolean;
  violation?: Violation;
  /** Causes are grouped into one finding only if their id, keyword and variant are equal. */
  variant?: string;
  /** Builds the message. It is lazy because only the first cause of a group is described. */
  describe: () => string;
  suggest?: () => Suggestion;
}

/** What a cause needs to build its message. */
export interface ExplainContext {
  /** The owner of the schema: a tool's name, or "the outputSchema of get_ticket". */
  owner: string;
  /** The pointer of a part or of its `child`, or a name such as "The input" for the root. */
  nameOf: (part: JsonNode, child?: string) => string;
  /** The shapes that the schema allows for a part or its `child`. With `among`, only those that include that schema. */
  shapesAt: (part: JsonNode, among?: JsonNode, child?: string) => Shape[];
}

export function sendAs(part: JsonNode, value: string, manner = `as ${value}`): Suggestion {
  return { advice: (target) => `Send ${target} ${manner}`, done: `Sent ${manner}`, edit: { part, value } };
}

export function leaveOut(part: JsonNode): Suggestion {
  return { advice: (target) => `Leave ${target} out`, done: 'With it left out', edit: { part } };
}
