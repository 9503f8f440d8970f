import type { JsonNode } from '../../json/node';
import { isObject, type Json } from '../../json/value';
import { splitWords } from '../../text';
import type { Usage } from '../events';
import { rawField } from './fields';

const paths = (names: string): string[][] => splitWords(names).map((name) => name.split('.'));

/** One table for all formats, because gateways and frameworks pass on the fields of the provider behind them. */
const FIELDS = {
  holder: paths(`usage usage_metadata token_usage metadata.usage x_groq.usage kwargs.usage_metadata data.usage_metadata
    response_metadata.token_usage response_metadata.usage`),
  /** These always include the cached tokens. */
  prompt: paths('prompt_tokens prompt_token_count total_input_tokens prompt_eval_count request_tokens'),
  input: paths('input_tokens input_tokens.total'),
  output: paths(`completion_tokens output_tokens output_tokens.total candidates_token_count total_output_tokens
    eval_count response_tokens`),
  cached: paths(`prompt_tokens_details.cached_tokens input_tokens_details.cached_tokens cached_content_token_count
    cached_tokens total_cached_tokens cached_input_tokens cache_read_tokens prompt_cache_hit_tokens input_token_details.cache_read
    input_token_details.cache_read_tokens input_tokens.cache_read`),
  /** Anthropic and Bedrock do not count these in `input_tokens`. */
  cacheRead: paths('cache_read_input_tokens'),
  cacheWrite: paths('cache_creation_input_tokens cache_write_input_tokens'),
  /** Gemini does not count these in its output. */
  thoughts: paths('thoughts_token_count total_thought_tokens'),
};

function find<T extends Json>(start: Json, candidates: string[][], test: (value: Json) => value is T): T | undefined {
  for (const path of candidates) {
    let value: Json | undefined = start;
    for (const key of path) value = isObject(value) ? rawField(value, key) : undefined;
    if (value !== undefined && test(value)) return value;
  }
  return undefined;
}

const isCount = (value: Json): value is number => typeof value === 'number' && value >= 0;

/** Reads an object of token counts. */
export function readCounts(counts: Json): Usage | undefined {
  const count = (name: keyof typeof FIELDS): number | undefined => find(counts, FIELDS[name], isCount);
  const plus = (base: number | undefined, ...names: (keyof typeof FIELDS)[]): number | undefined =>
    base === undefined ? undefined : names.reduce((sum, name) => sum + (count(name) ?? 0), base);
  const input = count('prompt') ?? plus(count('input'), 'cacheRead', 'cacheWrite');
  const output = plus(count('output'), 'thoughts') ?? count('thoughts');
  return (input ?? output) === undefined ? undefined : { input, output, cached: count('cached') ?? count('cacheRead') };
}

/** Reads the token counts among the members of a response, a message or a stream event. */
export function readUsage(node: JsonNode | undefined): Usage | undefined {
  const counts = node && find(node.value, FIELDS.holder, isObject);
  return counts && readCounts(counts);
}

/** The events of a stream give running totals, and each may omit some. */
export function mergeUsage(known: Usage | undefined, next: Usage | undefined): Usage | undefined {
  if (!known || !next) return known ?? next;
  const max = (key: keyof Usage): number | undefined =>
    known[key] === undefined ? next[key] : Math.max(known[key], next[key] ?? 0);
  return { input: max('input'), output: max('output'), cached: max('cached') };
}
