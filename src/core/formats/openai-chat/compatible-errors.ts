import type { ErrorWording } from '../errors/wording';

/** The wording of servers that copy the API: Mistral, DeepSeek, Moonshot, MiniMax, Groq, vLLM, SGLang and llama.cpp. */
export const compatibleErrors: ErrorWording = {
  messageStarts: [
    /Only 'auto'(?: or 'none')? tool_choice is supported/,
    /Not the same number of function calls|Tool call id (?:was|has to)|Unexpected role '\w+' after role/,
    /The `?reasoning_content`? in the thinking mode|thinking is enabled but reasoning_content/,
    /"auto" tool choice requires|tools param requires --jinja|No endpoints found that support tool use/,
    /Failed to call a function\. Please adjust|[tT]ool call validation failed: attempted/,
  ],
  messages: [
    [/Not the same number of function calls/, 'missing-result'],
    [/Unexpected role 'tool' after|Unexpected tool call id|tool result's tool id\S* not found/, 'orphan-result'],
    [/Unexpected role '\w+' after role 'tool'|Expected last role User or Tool|roles must alternate/, 'turn-order'],
    [/Tool call id has to be defined|missing field .tool_call_id/, 'missing-result-id'],
    [/Tool call id was .{0,100}but must be|Tool call IDs should be alphanumeric/, 'invalid-id'],
    [/reasoning_content.? (?:in the thinking mode must|is missing)|Missing .?reasoning_content/, 'missing-reasoning'],
    [/invalid function arguments json string|arguments.? parameter .{0,30}must be in JSON/, 'history-arguments'],
    [/tool choice requires --|requires --jinja|No endpoints found that support tool use/, 'tools-unsupported'],
    [
      /does not support (?:this )?.?tool_choice|Only .{1,30} tool_choice is supported|Tool choice is (?:none|required), but model/,
      'tool-choice',
    ],
    [/not in request\.tools/, 'unknown-tool'],
    [/Failed to call a function|Failed to parse fc related info/, 'unparsed-call'],
  ],
  problems: {
    'invalid-arguments': /did not match schema/i,
    'unknown-tool': /not in request\.tools/,
  },
};
