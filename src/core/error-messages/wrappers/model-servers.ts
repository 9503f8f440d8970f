import { defineReader, invalidValue, parsePath } from '../patterns';
import type { Reader } from '../types';
import { quotedText, quoting, TRACEBACK_REACH, unknownTool, unparsedCall } from './readings';

const ollama = defineReader('Ollama', [
  [/error parsing tool call:(?! raw='(?:(?!error parsing tool).){0,8000}?', err=)/g, () => unparsedCall()],
  [
    quoting(/error parsing tool call: raw='/, 'text', /', err=/),
    (match, text) => ({ subject: 'arguments', ...quotedText(match, text) }),
  ],
  [/tool call parsing failed(?:" error="([^"]{1,200}))?/g, ([, words]) => unparsedCall(words)],
  // Go's XML parser has these words in any program, so the tags must be those of a call.
  [
    /XML syntax error on line \d+: element <(?:function|parameter|tool_call|arg_\w+)> closed by <\/\w+>/g,
    ([words]) => unparsedCall(words),
  ],
]);

const HISTORY_REMARK =
  'llama.cpp also parses the calls in the history: if every request now fails, remove the invalid call from it.';

const llamaCpp = defineReader('llama.cpp', [
  [
    /Failed to parse (?:tool call arguments as JSON|arguments):/g,
    ([words]) => ({ ...unparsedCall(words.slice(0, -1)), remark: HISTORY_REMARK }),
  ],
  [/Failed to parse input at pos \d+|Invalid diff: now finding less tool calls/g, ([words]) => unparsedCall(words)],
]);

const vllm = defineReader('vLLM', [
  [
    /Error (?:in extracting tool call from response|trying to handle streaming tool call)/g,
    () => ({ ...unparsedCall(), reach: TRACEBACK_REACH }),
  ],
]);

const sgLang = defineReader('SGLang', [
  [/attempted to call undefined function: ([\w.:/-]{1,200})/g, ([, tool]) => unknownTool(tool)],
  [/Tool call parsing error:|Error in detect_and_parse:/g, () => unparsedCall()],
]);

const lmStudio = defineReader('LM Studio', [
  [/Failed to parse arguments for tool "([^"]{1,200})":/g, ([, tool]) => ({ tool, subject: 'arguments' })],
  [
    /\bparams(\S{0,200}) (requires property|is not allowed to have the additional property) "([^"]{1,200})"/g,
    ([words, path = '', verb, property]) => {
      const keyword = verb === 'requires property' ? 'required' : 'additionalProperties';
      return invalidValue({ path: parsePath(path), keyword, property, words });
    },
  ],
  [
    /\bparams(\S{0,200}) is not of a type\(s\) ([a-z,]{1,60})/g,
    ([words, path = '', types = '']) =>
      invalidValue({ path: parsePath(path), keyword: 'type', expected: types.split(','), words }),
  ],
  [/Failed to parse tool call: ([^.]{1,200})/g, ([, words]) => unparsedCall(words)],
]);

const liteLlm = defineReader('LiteLLM', [
  [/Failed to parse tool call arguments for tool '([^']{1,200})'/g, ([, tool]) => ({ tool, subject: 'arguments' })],
  [/JSONSchemaValidationError/g, () => ({ subject: 'answer' })],
]);

const requestBody = defineReader('Server', [
  [/Failed to parse the request body as JSON:|The request body is not valid JSON:/g, () => ({ subject: 'request' })],
]);

/** Servers and gateways that parse a model's text into calls. */
export const MODEL_SERVERS: readonly Reader[] = [ollama, llamaCpp, vllm, sgLang, lmStudio, liteLlm, requestBody];
