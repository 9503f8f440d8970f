/** Each line that `callbench record` writes starts with this. The number is the version of the format. */
export const RECORD_START = '{"callbench":1,';

/** The fields of a line, apart from its time and its content. See docs/recording.md. */
export interface RecordFields {
  from: 'client' | 'server';
  /** The MCP session. For stdio, that is one start of the server. */
  session_id?: string;
  /** Shared by an HTTP request and its response. */
  request_id?: string;
  method?: string;
  url?: string;
  status?: number;
  headers?: Record<string, string>;
  duration_ms?: number;
  /** Why the content is missing. */
  omitted?: string;
}
