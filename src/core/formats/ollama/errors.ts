import type { ErrorWording } from '../errors/wording';

export const ollamaErrors: ErrorWording = {
  messageStarts: [/registry\.ollama\.ai\/\S+ does not support tools/],
  messages: [
    [/mismatch between tool calls and tool results/, 'missing-result'],
    [/does not support tools/, 'tools-unsupported'],
    [/^invalid tool call arguments/, 'history-arguments'],
  ],
  problems: {},
};
