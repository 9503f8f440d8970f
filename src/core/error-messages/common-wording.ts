import { defineReader, invalidValue, parsePath, propertyIssue, type Interpret } from './patterns';
import type { Reader, Reading } from './types';
import { stated, unknownTool, unparsedCall } from './wrappers/readings';

/** Many hosts and servers write their own sentence for a fault. These patterns match the forms that such sentences share. */

const { raw } = String;
const pattern = (source: string): RegExp => new RegExp(source, 'gi');

const WORD = raw`[\w$][\w$/-]{0,130}(?:\.[\w$-]{1,130}){0,10}`;
const QUOTED = raw`['"\x60](${WORD})['"\x60]`;
/** A name is in quotes, follows a colon, or has a character that English words do not have. */
const NAME = raw`(?::? \[?(?=['"\x60])|: | (?=[a-z\d]{0,130}_))['"\x60]?(${WORD})['"\x60]?`;
const PARAMETER = raw`(?:parameter|param|argument|arg|field|property|key)(?:s|\(s\))?`;
const TYPE = raw`(?:an? |of type |type )?['"\x60]?(string|number|integer|boolean|array|object|null)\b['"\x60]?`;
const RECEIVED = raw`(?:[,;:]? \(?(?:but )?(?:got|received|was|found|not):? ${TYPE})?`;
const RUNTIME_ERROR = raw`Cannot read propert|is not a function|object (?:has no attribute|is not \w+able)|indices must be|KeyError|NullPointerException`;

/** Package managers and `pyproject.toml` have tools of another kind. */
const TOOL_WORD =
  /(?<![a-z])(?:[tT]ool(?![a-rt-z]|\.[a-z])|MCP|mcp|[fF]unction[ _](?:call|decl|resp))|[a-z]Tool|KernelFunction/;
const ERROR_WORD = /error|exception|fail|invalid|missing|unknown|not found|unsupported|\b4(?:00|22)\b/i;
const MAX_TOOL_DISTANCE = 200;

export const isAboutToolError = (text: string): boolean =>
  TOOL_WORD.test(text) && ERROR_WORD.test(text) && !/\b(?:dotnet|go|build) tool\b/.test(text);

/** Any program may write such a sentence, so it counts only near a mention of tools. */
const nearTool =
  (interpret: (match: RegExpExecArray) => Partial<Reading>): Interpret =>
  (match, { text }) => {
    const end = match.index + match[0].length;
    const around = text.slice(Math.max(0, match.index - MAX_TOOL_DISTANCE), end + MAX_TOOL_DISTANCE);
    if (!isAboutToolError(around)) return undefined;
    return { tool: TOOL_NAME.exec(around)?.[1], ...interpret(match) };
  };
const TOOL_NAME = new RegExp(raw`\b[tT]ool(?: (?=['"\x60]|[a-z\d]{0,130}_)|: (?=\w{0,130}_))['"\x60]?(${WORD})`);

const property = (keyword: string): Interpret =>
  nearTool(([words, name = '']) => ({
    subject: 'arguments',
    ...invalidValue(propertyIssue(keyword, parsePath(name), words)),
  }));

const wrongType = nearTool(([words, name = '', expected = '', valueType]) => ({
  subject: 'arguments',
  ...invalidValue({
    path: parsePath(name),
    keyword: 'type',
    expected: expected.toLowerCase(),
    valueType: valueType?.toLowerCase(),
    words,
  }),
}));

/** The sentence after these words is the tool's own, so it is quoted if no other pattern can read it. */
const rejectedArguments = nearTool(([, words = '']) => ({
  subject: 'arguments',
  fallback: invalidValue({ path: [], words }).fault,
}));

const missingTool = nearTool(([, name]) => unknownTool(name));

/** These tags prove a call. With an opening tag, the reader of model text has left it out on purpose. */
const argumentWithoutCall: Interpret = ([words], { text }) =>
  /<function=|<tool_call>|\{[{%]/.test(text) ? undefined : stated('unopened-call', words);

// prettier-ignore
export const commonWording: Reader = defineReader('Host', [
  [pattern(raw`(?:missing(?: (?:a )?value for)?(?: the| a)?(?: required)?|without value for required) ${PARAMETER}${NAME}`), property('required')],
  // .NET puts the name after the sentence.
  [/(?:Missing|required)\b.{0,60}\(Parameter '(\w{1,130})'\)/g, property('required')],
  [/(?:empty|null)\b.{0,40}\btool_?call_?id\b|\btool_?call_?id\b.{0,30}\b(?:empty|null|None)\b/gi, nearTool(([words]) => stated('call-without-id', words))],
  [/invalid (?:tool )?(?:parameters|params|arguments): ([a-z].{10,300}?)(?=\.(?: |$)|$)/gi, rejectedArguments],
  [pattern(raw`required ${PARAMETER}${NAME} (?:is |was )?(?:missing|not (?:provided|found))`), property('required')],
  [pattern(raw`${PARAMETER}${NAME} is (?:required|missing)`), property('required')],
  [pattern(raw`${QUOTED} (?:${PARAMETER} )?is (?:required|missing)`), property('required')],
  [pattern(raw`(?:unknown|unexpected|unrecognized) (?:parameter|argument|property)s?${NAME}`), property('additionalProperties')],
  [pattern(raw`${PARAMETER}${NAME}(?: in tool \S{1,130})?:? (?:must be|should be|expected) ${TYPE}${RECEIVED}`), wrongType],
  [pattern(raw`${QUOTED} (?:${PARAMETER} )?(?:must|should) be ${TYPE}${RECEIVED}`), wrongType],
  [pattern(raw`\b(?:tool|function)(?: named| with name)?${NAME} (?:is |was )?(?:not (?:found|registered)|does not exist|doesn't exist)(?! (?:on|in) (?:the |your )?PATH)`), missingTool],
  [pattern(raw`(?:(?:unknown|no such|could not find|no) tool(?: name| named)?|tool not found)${NAME}`), missingTool],
  [pattern(raw`(?:error (?:while )?parsing|(?:failed|unable) to parse|could not parse|malformed) (?:the )?(?:tool|function)[ _]calls?\b(?:[^:]{0,40}: ([^.]{1,200}))?`), ([, words]) => unparsedCall(words)],
  [pattern(raw`(?:(?:use|using|calling|executing|running|invoking) (?:the |MCP )?tool|tool execution)\b.{0,120}?: ([^:]{0,60}?(?:${RUNTIME_ERROR})[^.]{0,100})`), nearTool(([, words = '']) => stated('tool-exception', words))],
  [/<parameter=\w{1,130}>(?=[^<]{0,2000}<\/parameter>)|<arg_key>\w{1,130}<\/arg_key>|(?<=> ?)<\/tool_call>/g, argumentWithoutCall],
]);
