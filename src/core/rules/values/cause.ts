import type { JsonNode } from '../../json/node';
import type { Shape } from '../../schema/meaning/shape';
import type { Violation } from '../../schema/violation';

export const CAUSES = [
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
export interface Edit {
  part: JsonNode;
  value?: string;
  key?: string;
  member?: string;
}

export interface Mend {
  /** An imperative: "Send it as 5". */
  advice: string;
  /** The same as done: "Sent as 5". */
  done: string;
  edit: Edit;
}

/** One reason why a value fails. It may account for several violations. */
export interface Cause {
  id: (typeof CAUSES)[number];
  /** The part of the value that it is about. */
  part: JsonNode;
  /** Underline the part's key, and not its value. */
  isAtKey?: boolean;
  violation?: Violation;
  /** Causes are grouped only where this is the same, and their id and keyword too. */
  variant?: string;
  /** Whole sentences. Worked out only when needed, since of many equal causes only the first is told. */
  tell: () => string;
  mend?: () => Mend;
}

/** What is needed to word a cause. */
export interface Setting {
  /** Whose demand it is: a tool's name, or "the outputSchema of get_ticket". */
  who: string;
  /** A part's pointer, or a name for the whole value. */
  nameOf: (part: JsonNode, child?: string) => string;
  /** The ways in which the schema lets a part, or its `child`, be. With `among`, only ways that include that schema. */
  shapesAt: (part: JsonNode, among?: JsonNode, child?: string) => Shape[];
}

export function sendAs(part: JsonNode, value: string, manner = `as ${value}`): Mend {
  return { advice: `Send it ${manner}`, done: `Sent ${manner}`, edit: { part, value } };
}

export function leaveOut(part: JsonNode): Mend {
  return { advice: 'Leave it out', done: 'With it left out', edit: { part } };
}
