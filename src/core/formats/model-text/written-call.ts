import type { Passage, Range } from '../../json/passage';
import type { Payload } from '../../json/payload';
import type { Json } from '../../json/value';

/** Whether the schema allows a value's type for a parameter. Undefined if it does not declare the parameter. */
export type AllowsType = (parameter: string, value: Json) => boolean | undefined;

/** An error in a call's markup. Its range is in the model's text. */
export interface MarkupError extends Range {
  clause: string;
  /** The text ends inside the call. */
  isCut?: boolean;
}

/** What a body reader finds for one call. */
export interface ParsedCall extends Range {
  name: string;
  /** A function, because some families write values without a type. */
  readArguments(allowsType?: AllowsType): Payload;
  /** Its input is plain text and not named arguments. */
  isFreeText?: boolean;
  error?: MarkupError;
}

/** The calls after one opening marker, and the offset where reading stopped. */
export interface Body {
  calls: ParsedCall[];
  end: number;
}

/** Reads from `at`, which is directly after the opening marker. `name` is empty if the marker has no tool name. */
export type BodyReader = (passage: Passage, at: number, name: string) => Body;

/** The call syntax of one group of models. */
export interface Family {
  label: string;
  /** A pattern from the opening marker to the start of the body. Group 1, if there is one, is the tool's name. */
  head: string;
  body: BodyReader;
  /** The values of `--tool-call-parser`. */
  vllm?: string;
  sglang?: string;
  /** It has no marker, so it may be ordinary text. */
  isBare?: boolean;
  /** It is too similar to other text to be read outside a model's message. */
  needsMessage?: boolean;
  /** A prompt asks for it and the host parses it, so no server setting applies. */
  isForHost?: boolean;
}

/** A tool call that a model wrote into its text. The range includes the opening marker. */
export interface WrittenCall extends ParsedCall {
  family: Family;
  /** The text that the ranges refer to. */
  passage: Passage;
  /** It comes before `</think>`. */
  isInReasoning?: boolean;
}
