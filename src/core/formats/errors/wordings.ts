import { anthropicErrors } from '../anthropic/errors';
import { bedrockErrors } from '../bedrock/errors';
import { geminiErrors } from '../gemini/errors';
import { ollamaErrors } from '../ollama/errors';
import { compatibleErrors } from '../openai-chat/compatible-errors';
import { chatErrors } from '../openai-chat/errors';
import { responsesErrors } from '../openai-responses/errors';
import type { ErrorWording } from './wording';

/** Words that any provider uses. */
const commonErrors: ErrorWording = {
  definitionPaths: ['tools'],
  historyPaths: ['messages'],
  prefixes: [
    /(?:Error|Exception|InvalidArgument)\]?:? \[?(?:Error code: )?(?:400|422)\b(?: Bad Request\]?| INVALID_ARGUMENT\.| -|:)?/,
    /Error code: (?:400|422) -|\b400 Bad Request[\]:]/,
    /(?:BadRequestError|InvalidRequestError|AI_APICallError\]?|invalid_request_error):(?! (?:Error code|4\d\d|litellm\.))/,
  ],
  // Servers that copy an API also write their own sentences for its rules.
  messages: [
    [
      /tool.?(?:call|use)s?\b.{0,60}(?:without|not have|has no|have no) (?:an? )?(?:corresponding |matching )?(?:tool.?)?(?:result|response|output|message)|tool results? (?:is|are) missing for|missing tool (?:result|response|output)s? for/i,
      'missing-result',
    ],
    [
      /tool.?(?:result|response|message|output)s?\b.{0,60}(?:without|has no|not follow|must follow|not match) .{0,40}tool.?(?:call|use)|tool.?call.?id\b.{0,60} (?:not found|does not exist)/i,
      'orphan-result',
    ],
    [
      /(?:not|n't) support (?:tool|function)[ _](?:call|use)|(?:tool|function) (?:use|calls|calling) (?:is|are) not (?:supported|enabled)/i,
      'tools-unsupported',
    ],
    [
      /\btool must be one of|role\W{1,4}tool\W{1,3}(?:is )?not (?:supported|allowed)|(?:unknown|unsupported) role\W{1,4}tool\b/i,
      'no-tool-role',
    ],
    [/empty tool_calls|tool_calls\W{0,3} (?:must not|cannot) be empty/i, 'empty-content'],
    // Where the words are unknown, the path and a few common terms give the cause.
    [
      /(?:Extra inputs|Unknown (?:name|field|parameter)|Additional propert).{0,80}\bmessages\W{1,2}\d+\W{1,2}tool_calls/,
      'unknown-history-field',
    ],
    [
      /(?:Extra inputs|Unknown (?:name|field)).{0,80}(?:tools|declarations)\W\d+\]?(?:\.function)?(?:\.\w+)?'/,
      'unknown-tool-field',
    ],
    [/tool_calls\W\d+\W{1,2}function\.name\b/, 'invalid-call'],
    [/tool_calls\W\d+\W{1,2}function\.arguments\b/, 'history-arguments'],
    [/too many (?:tools|functions)|maximum (?:number )?(?:of )?(?:\d+ )?tools|more than \d+ tools/i, 'too-many-tools'],
    [
      /duplicate (?:tool|function) names?|(?:tool|function) names? .{0,130}(?:is duplicated|must be unique)/i,
      'repeated-name',
    ],
    [
      /(?:invalid|unsupported|incompatible) (?:tool|function) (?:\w+ )?schema|invalid schema for function|(?:tool|function).{0,80} not a valid .{0,30}schema|schema .{0,60}tool.{0,60} is invalid|JSON schema conversion failed|tool \S+ has (?:an )?invalid (?:JSON )?(?:schema|JSON parameters)/i,
      'invalid-schema',
    ],
  ],
  problems: {
    tools: /schema|tool/i,
    definition: /\btools[.[]/,
    duplicate: /unique|duplicate/i,
    'invalid-schema': /reference|Invalid value/i,
    'invalid-name': /\bname\b/,
    'invalid-arguments': /arguments/i,
    'tool-choice': /tool.?choice/i,
  },
};

/** The first signature that matches wins. Bedrock is before Anthropic, because it passes on Anthropic's messages. */
export const WORDINGS: readonly ErrorWording[] = [
  geminiErrors,
  bedrockErrors,
  anthropicErrors,
  responsesErrors,
  chatErrors,
  compatibleErrors,
  ollamaErrors,
  commonErrors,
];
