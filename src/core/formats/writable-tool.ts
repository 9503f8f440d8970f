import type { Json, JsonObject } from '../json/value';

/** A tool that is ready to be written in a wire format. Fields that a format does not have are omitted. */
export interface WritableTool {
  name: string;
  description?: string;
  /** Undefined for a tool with no arguments, where the format allows that. */
  input?: JsonObject;
  output?: JsonObject;
  annotations?: Json;
  strict: boolean;
}

/** Returns the part of a request that declares these tools, as data for `stringify`. */
export type WriteTools = (definitions: WritableTool[]) => object;
