import type { Json, JsonObject } from '../json/value';

/** A tool that is ready to be written in a wire format. What a format has no place for is left out. */
export interface WritableTool {
  name: string;
  description?: string;
  /** Undefined for a tool with no arguments, where the format allows that. */
  input?: JsonObject;
  output?: JsonObject;
  annotations?: Json;
  strict: boolean;
}

/** The part of a request that declares these tools, as data for `stringify`. */
export type WriteTools = (definitions: WritableTool[]) => object;
