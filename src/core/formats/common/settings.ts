import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { snakeCase } from './fields';

const ALIASES = new Map([
  ['max_completion_tokens', 'max_tokens'],
  ['max_output_tokens', 'max_tokens'],
  ['num_predict', 'max_tokens'],
  ['stop_sequences', 'stop'],
  ['random_seed', 'seed'],
  ['candidate_count', 'n'],
]);

/** Objects whose members are separate settings. */
const GROUPS = new Set(['config', 'generation_config', 'inference_config', 'options', 'output_config', 'text']);

/** Fields that `ModelRequest` stores elsewhere, and fields that only identify or authorise a request. */
const NOT_SETTINGS = new Set(
  `model model_id messages contents input prompt system system_instruction instructions tools functions tool_config
  tool_choice function_call parallel_tool_calls mcp_servers response_format output_format format text_format
  response_schema response_json_schema previous_response_id previous_interaction_id conversation container response
  choices api_key headers extra_headers http_options __class__`.split(/\s+/),
);

/** A request's options, by names that are the same across formats. */
export function readSettings(request: JsonNode, settings = new Map<string, JsonNode>()): Map<string, JsonNode> {
  if (!isObject(request.value)) return settings;
  for (const node of request.children()) {
    const name = snakeCase(String(node.key));
    if (node.value === null || NOT_SETTINGS.has(name)) continue;
    if (GROUPS.has(name)) readSettings(node, settings);
    else settings.set(ALIASES.get(name) ?? name, node);
  }
  return settings;
}
