import type { JsonNode } from '../../../json/node';
import type { Shape } from '../../../schema/meaning/shape';
import type { Violation } from '../../../schema/violation';

export const VALUE_CAUSES = [
  'stringified',
  'null-optional',
  'misspelt-key',
  'wrapper',
  'missing-wrapper',
  'type',
  'enum',
  'required',
  'unknown-key',
  'range',
  'length',
  'pattern',
  'duplicate-item',
  'union',
  'invalid',
  'format',
  'unsafe-integer',
] as const;

/** A change to one member: new JSON text for its value, a new key, text in place of both, or with none its removal. */
export interface ValueEdit {
  part: JsonNode;
  value?: string;
  key?: string;
  member?: string;
}

export interface Suggestion {
  /** An imperative: "Send it as 5". */
  advice: string;
  /** The same as done: "Sent as 5". */
  done: string;
  edit: ValueEdit;
}

/** One reason why a value fails. It may account for several violations. */
export interface ValueCause {
  id: (typeof VALUE_CAUSES)[number];
  /** The part of the value that it is about. */
  part: JsonNode;
  /** Underline the part's key, and not its value. */
  isAtKey?: boolean;
  violation?: Violation;
  /** Causes are grouped only where this is the same, and their id and keyword too. */
  variant?: string;
  /** Whole sentences. Worked out only when needed, since of many equal causes only the first is told. */
  describe: () => string;
  suggest?: () => Suggestion;
}

/** What is needed to word a cause. */
export interface ExplainContext {
  /** Whose demand it is: a tool's name, or "the outputSchema of get_ticket". */
  owner: string;
  /** A part's pointer, or a name for the whole value. */
  nameOf: (part: JsonNode, child?: string) => string;
  /** The ways in which the schema lets a part, or its `child`, be. With `among`, only ways that include that schema. */
  shapesAt: (part: JsonNode, among?: JsonNode, child?: string) => Shape[];
}

export function sendAs(part: JsonNode, value: string, manner = `as ${value}`): Suggestion {
  return { advice: `Send it ${manner}`, done: `Sent ${manner}`, edit: { part, value } };
}

export function leaveOut(part: JsonNode): Suggestion {
  return { advice: 'Leave it out', done: 'With it left out', edit: { part } };
}
