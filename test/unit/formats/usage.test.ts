import { expect, test } from 'vitest';
import { chat } from '../support';
import { runOf } from './support';
import { candidate, chunk } from './wires';

const said = { role: 'assistant', content: 'Hi.' };
const chatUsage = { prompt_tokens: 100, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 60 } };
const responsesUsage = { input_tokens: 100, output_tokens: 7, input_tokens_details: { cached_tokens: 60 } };
const anthropicUsage = { input_tokens: 30, cache_read_input_tokens: 60, cache_creation_input_tokens: 10 };
const bedrockUsage = { inputTokens: 30, outputTokens: 7, cacheReadInputTokens: 60, cacheWriteInputTokens: 10 };
const interactionUsage = { total_input_tokens: 100, total_output_tokens: 7, total_cached_tokens: 60 };
const geminiUsage = { promptTokenCount: 100, cachedContentTokenCount: 60, thoughtsTokenCount: 5 };

const CASES = {
  'OpenAI Chat': [{ ...chat.response(said), usage: chatUsage }],
  'OpenAI Chat stream': [chunk(said), chunk({}, 'stop'), { ...chunk({}), choices: [], usage: chatUsage }],
  'a gateway that has the fields of two providers': [
    { ...chat.response(said), usage: { ...anthropicUsage, ...chatUsage } },
  ],
  'OpenAI Responses': [{ object: 'response', output: [], usage: responsesUsage }],
  'OpenAI Responses stream': [
    { type: 'response.created', response: { usage: null } },
    { type: 'response.completed', response: { output: [], usage: responsesUsage } },
  ],
  Anthropic: [{ content: [], stop_reason: 'end_turn', usage: { ...anthropicUsage, output_tokens: 7 } }],
  'Anthropic stream': [
    { type: 'message_start', message: { usage: { ...anthropicUsage, output_tokens: 1 } } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 7 } },
  ],
  Bedrock: [{ output: { message: { role: 'assistant', content: [] } }, usage: bedrockUsage }],
  'Bedrock stream': [
    { messageStart: { role: 'assistant' } },
    { messageStop: { stopReason: 'end_turn' } },
    { metadata: { usage: bedrockUsage, metrics: { latencyMs: 9 } } },
  ],
  'Gemini stream': [
    { ...candidate([{ text: 'H' }]), usageMetadata: geminiUsage },
    { ...candidate([{ text: 'i' }], 'STOP'), usageMetadata: { ...geminiUsage, candidatesTokenCount: 2 } },
  ],
  'Gemini Interactions': [{ object: 'interaction', steps: [], usage: interactionUsage }],
  'Vercel stream': [
    { type: 'start-step' },
    { type: 'finish-step', usage: { inputTokens: 100, outputTokens: 7, cachedInputTokens: 60 } },
    { type: 'finish', usage: { inputTokens: 900, outputTokens: 90 } },
  ],
  LangChain: [
    {
      type: 'ai',
      content: 'Hi.',
      usage_metadata: { input_tokens: 100, output_tokens: 7, input_token_details: { cache_read: 60 } },
    },
  ],
  'Pydantic AI': [
    {
      parts: [{ part_kind: 'text', content: 'Hi.' }],
      usage: { input_tokens: 100, output_tokens: 7, cache_read_tokens: 60 },
    },
  ],
  OpenTelemetry: [
    {
      'gen_ai.completion.0.content': 'Hi.',
      'gen_ai.usage.input_tokens': '100',
      'gen_ai.usage.output_tokens': 7,
      'gen_ai.usage.cache_read.input_tokens': 60,
    },
  ],
};

const usagesOf = (...parts) => runOf(...parts).exchanges.flatMap(({ replies }) => replies.map(({ usage }) => usage));

test.each(Object.entries(CASES))('token counts mean the same in %s', (_, parts) => {
  expect(usagesOf(...parts)).toEqual([{ input: 100, output: 7, cached: 60 }]);
});

test('Ollama has no count of cached tokens', () => {
  expect(usagesOf({ message: said, done: true, prompt_eval_count: 100, eval_count: 7 })).toEqual([
    { input: 100, output: 7 },
  ]);
});

test('a response with two choices is counted once', () => {
  const choices = [0, 1].map((index) => ({ index, message: said, finish_reason: 'stop' }));
  expect(usagesOf({ choices, usage: chatUsage })).toEqual([{ input: 100, output: 7, cached: 60 }, undefined]);
});
