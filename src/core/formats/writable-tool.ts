import type { Json, JsonObject } from '../json/value';
import type { FormatId } from './events';

/** A tool that is ready to be written in a wire format. Fields that a format does not have are omitted. */
export interface WritableTool {
  name: string;
  description?: string;
  /** Undefined for a tool with no arguments, where the format allows that. */
  input?: JsonObject;
  output?: JsonObject;
  annotations?: Json;
  strict?: boolean;
}

/** Writes definitions in one format, as data for `stringify`. */
export interface ToolWriter {
  format: FormatId;
  writeTool(definition: WritableTool): object;
  /** The part of a request that declares the written tools. */
  wrap(tools: Json[]): object;
}
