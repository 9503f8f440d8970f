import { readRun } from '../../core/run';

/** Whether a text has requests, replies, errors or MCP messages of its own. A value or a definition has none. */
export function isTraffic(text: string): boolean {
  const { exchanges, messages } = readRun([{ name: '', text }]);
  return exchanges.length + messages.length > 0;
}
