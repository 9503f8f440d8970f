import { actionInput, jsonArguments, jsonCalls } from './json-body';
import { gemmaArguments, pythonCalls } from './literal-body';
import { taggedArguments } from './tagged-body';
import type { Family } from './written-call';

const { raw } = String;

/**
 * Each head without `needsMessage` starts with one of these, as do prompts and templates.
 * Testing it first makes the search five times faster.
 */
export const FIRST_CHARACTER = raw`[<[{\x60Acfpt]`;

const NAME = raw`([\w.:/-]{1,130})`;
// White space and quotes may be escaped, so that a head also matches in a log line.
const GAP = raw`(?:\s|\\[nr]){0,40}`;
const QUOTE = raw`\\?["']`;
const FENCE = raw`${GAP}(?:\x60{3}\w{0,9}${GAP})?`;
const BEFORE_JSON = raw`${FENCE}(?=\[?${GAP}\{)`;
const PYTHON_CALL = raw`${GAP}\[?${NAME}\(`;
const LINE_START = raw`^[ \t]{0,8}`;
/** Matches `word` at the start of a line, also inside a logged string. The word comes first, which is much faster. */
const startsLine = (word: string): string => raw`${word}(?<=(?:${LINE_START}|: ["']|\\n)${word})`;
/** The namespace of a tag: `minimax:`, `atem:` or `｜DSML｜`. Pastes may have ASCII bars and spaces. */
const DSML = raw`[｜|]{1,2} ?DSML ?[｜|]{1,2} ?`;
const PREFIX = raw`(?:\w{1,12}:|${DSML})?`;
const deepSeekToken = (words: string): string => `< ?[｜|] ?${words.replaceAll(' ', '[▁_ ]')} ?[｜|] ?>`;

const functionTags = taggedArguments({
  open: raw`<parameter=([^<>\n]{1,130})>`,
  close: '</parameter>',
  end: raw`</function>|</(?:seed:)?tool_call>`,
});
const invokeTags = taggedArguments({
  open: raw`<${PREFIX}parameter name=["']?([^<>"'\n]{1,130})["']?(?: string="\w{4,5}")?>`,
  close: `</${PREFIX}parameter>`,
  end: `</${PREFIX}invoke>`,
});
const keyValueTags = taggedArguments({
  open: raw`<arg_key>([^<>\n]{1,130})</arg_key>\s*<arg_value>`,
  close: '</arg_value>',
  end: '</tool_call>',
});
const elementTags = taggedArguments({
  open: raw`<([\w-]{1,130})>(?=[^<]*</\1>)`,
  close: raw`</[\w-]{1,130}>`,
  end: raw`</[\w.-]{1,130}>`,
});

const invoke = (prefix: string): string => raw`<${prefix}invoke name=${QUOTE}${NAME}${QUOTE}>`;

/**
 * Where several heads match at one offset, the first is used. The parser names are those that vLLM registers in
 * `vllm/tool_parsers/__init__.py` and SGLang in `function_call_parser.py`.
 */
// prettier-ignore
export const FAMILIES: readonly Family[] = [
  { label: 'Llama', head: raw`<function=${NAME}>?${GAP}(?=\{)`, body: jsonArguments },
  { label: 'Seed-OSS', head: raw`<seed:tool_call>${GAP}<function=${NAME}>`, body: functionTags, vllm: 'seed_oss' },
  { label: 'Qwen3-Coder', head: raw`(?:<tool_call>${GAP})?<function=${NAME}>`, body: functionTags, vllm: 'qwen3_coder', sglang: 'qwen3_coder' },
  { label: 'Hermes', head: raw`<(?:tool_call|function_call|tool_use)>${BEFORE_JSON}`, body: jsonCalls, vllm: 'hermes', sglang: 'qwen25' },
  { label: 'GLM', head: raw`<tool_call>${NAME}(?=\r?\n|\\n)(?=${GAP}<(?:arg_key|/tool_call)>)`, body: keyValueTags, vllm: 'glm45', sglang: 'glm45' },
  { label: 'GLM', head: raw`<tool_call>${GAP}${NAME}(?=${GAP}(?:<arg_key>|</tool_call>|\{))`, body: keyValueTags, vllm: 'glm47', sglang: 'glm47' },
  { label: 'Mistral', head: raw`\[TOOL_CALLS\]${BEFORE_JSON}`, body: jsonCalls, vllm: 'mistral', sglang: 'mistral' },
  { label: 'Mistral', head: raw`\[TOOL_CALLS\]${GAP}${NAME}(?:(?:\[CALL_ID\]\w{1,40})?\[ARGS\]|(?=\{))`, body: jsonArguments, vllm: 'mistral', sglang: 'mistral' },
  { label: 'Llama', head: raw`<\|python_tag\|>${BEFORE_JSON}|^(?=\{"name": ?"[\w.-]{1,130}", ?"parameters".{0,5000}<\|eo[tm]_id\|>)`, body: jsonCalls, vllm: 'llama3_json', sglang: 'llama3' },
  { label: 'Llama 4', head: raw`<\|python_start\|>${BEFORE_JSON}`, body: jsonCalls, vllm: 'llama4_json' },
  { label: 'Llama Pythonic', head: raw`<\|python_(?:tag|start)\|>${PYTHON_CALL}`, body: pythonCalls, vllm: 'llama4_pythonic', sglang: 'pythonic' },
  { label: 'LFM Pythonic', head: raw`<\|tool_call_start\|>${PYTHON_CALL}`, body: pythonCalls, vllm: 'lfm2', sglang: 'lfm2' },
  { label: 'LFM', head: raw`<\|tool_call_start\|>${BEFORE_JSON}`, body: jsonCalls, vllm: 'lfm2', sglang: 'lfm2' },
  { label: 'Olmo Pythonic', head: raw`<function_calls>${PYTHON_CALL}`, body: pythonCalls, vllm: 'olmo3' },
  { label: 'Pythonic', head: raw`<tool_call>${PYTHON_CALL}`, body: pythonCalls },
  { label: 'Harmony', head: raw`to=functions\.([\w.-]{1,130}?)(?: ?(?:<\|(?:channel|constrain)\|>|commentary|analysis|json|code)){0,6} ?(?:<\|message\|>|(?=${GAP}\{))`, body: jsonArguments, vllm: 'openai', sglang: 'gpt-oss' },
  { label: 'DeepSeek V3', head: raw`(?:${deepSeekToken('tool call begin')})?function${deepSeekToken('tool sep')}${NAME}${FENCE}`, body: jsonArguments, vllm: 'deepseek_v3', sglang: 'deepseekv3' },
  { label: 'DeepSeek V3.1', head: raw`${deepSeekToken('tool call begin')}${NAME}${deepSeekToken('tool sep')}`, body: jsonArguments, vllm: 'deepseek_v31', sglang: 'deepseekv31' },
  { label: 'DeepSeek V4 DSML', head: raw`<${DSML}tool_calls>${GAP}${invoke(DSML)}`, body: invokeTags, vllm: 'deepseek_v4', sglang: 'deepseekv4' },
  { label: 'DeepSeek DSML', head: invoke(DSML), body: invokeTags, vllm: 'deepseek_v32', sglang: 'deepseekv32' },
  { label: 'MiniMax', head: raw`<minimax:tool_call>${GAP}${invoke('')}`, body: invokeTags, vllm: 'minimax_m2', sglang: 'minimax-m2' },
  { label: 'Muse', head: invoke('atem:'), body: invokeTags, sglang: 'muse' },
  { label: 'XML', head: invoke(PREFIX), body: invokeTags },
  { label: 'Kimi', head: raw`<\|tool_call_begin\|>${GAP}${NAME}${GAP}(?:<\|tool_call_argument_begin\|>|(?=\{))`, body: jsonArguments, vllm: 'kimi_k2', sglang: 'kimi_k2' },
  { label: 'Gemma 4', head: raw`<\|tool_call>call:${NAME}\{`, body: gemmaArguments(false), vllm: 'gemma4', sglang: 'gemma4' },
  { label: 'FunctionGemma', head: raw`<start_function_call>call:${NAME}\{`, body: gemmaArguments(false), vllm: 'functiongemma' },
  { label: 'Granite', head: raw`<\|tool_call\|>${BEFORE_JSON}`, body: jsonCalls, vllm: 'granite' },
  { label: 'Command R', head: raw`<\|START_ACTION\|>${BEFORE_JSON}`, body: jsonCalls, vllm: 'cohere_command3', sglang: 'cohere_command4' },
  { label: 'Phi', head: raw`functools(?=\[${GAP}\{)`, body: jsonCalls, vllm: 'phi4_mini_json' },
  { label: 'InternLM', head: raw`<\|action_start\|> ?<\|plugin\|>${BEFORE_JSON}`, body: jsonCalls, vllm: 'internlm', sglang: 'interns1' },
  { label: 'tagged JSON', head: raw`<\|?(?:tool_calls|function_calls|TOOLCALL|longcat_tool_call)\|?>${BEFORE_JSON}`, body: jsonCalls },
  { label: 'tagged JSON', head: raw`<tools>${BEFORE_JSON}`, body: jsonCalls, needsMessage: true },
  { label: 'LM Studio', head: raw`\[TOOL_REQUEST\]${BEFORE_JSON}`, body: jsonCalls },
  { label: 'Gemini', head: raw`(?:\x60{3}tool_code${GAP}(?:print\()?|print\((?=default_api\.))${NAME}\(`, body: pythonCalls },
  { label: 'XML', head: raw`<(?:use_mcp_tool|tool_use|tool_call|invoke)>[^]{0,200}?<(?:tool_)?name>${NAME}</\w{4,9}>(?:${GAP}<(?:arguments|parameters|input)>)?`, body: elementTags, isForHost: true },

  // These have no marker, or the server removed it with the other special tokens.
  { label: 'ReAct', head: raw`${startsLine('Action:')} ?${NAME}${GAP}Action Input:${FENCE}`, body: actionInput, isBare: true, isForHost: true },
  { label: 'Kimi', head: raw`functions\.([\w.-]{1,130}):\d{1,9} ?(?=\{)`, body: jsonArguments, vllm: 'kimi_k2', sglang: 'kimi_k2' },
  { label: 'Gemma 4', head: raw`call:(?<=(?:^|\})call:)${NAME}\{`, body: gemmaArguments(true), vllm: 'gemma4', sglang: 'gemma4', isBare: true },
  { label: 'Pythonic', head: raw`${startsLine('\\[')}(?!dict\(|namespace\()([a-z][\w-]{0,130})\((?=\w{1,80} ?=|\))`, body: pythonCalls, vllm: 'pythonic', sglang: 'pythonic', isBare: true },
  { label: 'GLM', head: raw`^${NAME}(?=\s{0,9}<arg_key>)`, body: keyValueTags, vllm: 'glm45', sglang: 'glm45', needsMessage: true },
  { label: 'DeepSeek V3', head: raw`function([\w.-]{1,130})\r?\n\x60{3}json`, body: jsonArguments, vllm: 'deepseek_v3', sglang: 'deepseekv3', isBare: true, needsMessage: true },
  { label: 'code', head: raw`${LINE_START}(?:\[|print\()?([\w.-]{1,130})\((?=\s{0,9}(?:\w{1,80} ?=|\)))`, body: pythonCalls, isBare: true, needsMessage: true },
  { label: 'text', head: raw`(?:${LINE_START}\[?(?:(?:Tool call|Calling(?: tool)?):? )?|(?<=\}))([\w.-]{1,130})(?:\(|:? ?)(?=\{["}])`, body: jsonArguments, isBare: true, needsMessage: true },
  { label: 'XML', head: raw`^<([\w.-]{1,130})>(?=\s{0,40}<[\w-]{1,130}>)`, body: elementTags, isBare: true, needsMessage: true, isForHost: true },
  { label: 'JSON', head: raw`(?:${LINE_START}|[:.] |</think>)(?=\[?\s{0,40}\{\s{0,40}["'])`, body: jsonCalls, isBare: true, needsMessage: true },
];
