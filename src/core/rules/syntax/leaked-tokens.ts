import { getOrCreate } from '../../collections';
import type { ModelRequest } from '../../formats/events';
import { findTemplateToken, withoutTemplateTokens, type TemplateToken } from '../../formats/template-tokens';
import type { Payload } from '../../json/payload';
import { isContainer, type Json } from '../../json/value';
import type { Call } from '../../run/run';
import { quote } from '../../text';
import { TOKEN_ADVICE } from '../explain/syntax/outer-detectors';
import { defineRules, type Problem } from '../rule';
import { findInStrings } from './find-in-strings';
import { INVALID_JSON_RULES } from './invalid-json';
import { findModelJson } from './model-json';

const RULE = 'syntax/template-token';
const ENDS_A_CALL = /^<\/(?!s>)|call\b|call\|>|_end\b|▁end|\bend\b|eo[tm]_id|end_of_turn|END_|<\|"\|>/;

const promptTokens = new WeakMap<ModelRequest, Set<string>>();

function tokenInName(call: Call): Problem<typeof RULE> | undefined {
  const token = findTemplateToken(call.name);
  if (!token) return undefined;
  const { step, toolSet } = call.model ?? {};
  const intended = call.name.split(/[^\w.-]+/).find((word) => toolSet?.tools.has(word.replace(/^functions\./, '')));
  const effect = intended ? `, so the call does not match ${intended}` : '';
  return {
    rule: RULE,
    message: `The chat-template token ${token.text} leaked into the tool name ${quote(call.name, 100)}${effect}. ${TOKEN_ADVICE}`,
    call,
    place: step?.node ?? call.server?.invocation.node,
  };
}

/** A string may legitimately quote a token, so only a token that closes a call the string never opened is a leak. */
function leakedTokenIn(value: Json): TemplateToken | undefined {
  if (typeof value !== 'string' || !value.includes('<')) return undefined;
  const token = findTemplateToken(value);
  if (!token || !ENDS_A_CALL.test(token.text)) return undefined;
  const isMarkup = token.text.startsWith('</') && value.lastIndexOf(`<${token.text.slice(2, -1)}`, token.start) !== -1;
  const next = findTemplateToken(value, token.end);
  const isFollowed = next && !value.slice(token.end, next.start).trim();
  const isLast = !/[^\s"}\]]/.test(withoutTemplateTokens(value.slice(token.end)));
  return !isMarkup && (isFollowed || isLast) ? token : undefined;
}

function containsLeakedToken(value: Json): boolean {
  return isContainer(value) ? Object.values(value).some(containsLeakedToken) : leakedTokenIn(value) !== undefined;
}

/** A search of the text is much faster than a walk through the value. A token starts with "<", which may be escaped. */
function hasLeakedToken({ node, rawText }: Payload): boolean {
  if (rawText && !rawText.text.includes('<') && !rawText.text.includes('\\u003')) return false;
  return node !== undefined && containsLeakedToken(node.value);
}

function isInPrompt(token: string, request: ModelRequest): boolean {
  return getOrCreate(promptTokens, request, () => {
    const tokens = new Set<string>();
    for (const step of request.steps) {
      if (step.type !== 'text' || step.role !== 'user') continue;
      const { text } = step.text;
      for (let found = findTemplateToken(text); found; found = findTemplateToken(text, found.end))
        tokens.add(found.text);
    }
    return tokens;
  }).has(token);
}

function tokenInValue(call: Call, { node: root }: Payload): Problem<typeof RULE> | undefined {
  const found = root && findInStrings(root, leakedTokenIn);
  if (!found) return undefined;
  const { node, match: token } = found;
  const request = call.model?.exchange.request;
  if (request && isInPrompt(token.text, request)) return undefined;
  const pointer = node.pointerIn(root);
  return {
    rule: RULE,
    severity: 'warning',
    message: `The chat-template token ${token.text} leaked into ${pointer || 'the value'} in the arguments of ${call.name}. ${TOKEN_ADVICE}`,
    call,
    part: 'arguments',
    pointer,
    place: { span: () => node.content()!.span(token.start, token.end) },
  };
}

/** Chat-template tokens in a tool's name, or in arguments that parse. */
export const leakedTokens = defineRules({
  phase: 'syntax',
  rules: { [RULE]: INVALID_JSON_RULES[RULE] },
  *check(run) {
    for (const call of run.checks.keys()) {
      const problem = tokenInName(call);
      if (problem) yield problem;
    }
    for (const { payload, owner } of findModelJson(run, hasLeakedToken)) {
      const problem = owner.call && tokenInValue(owner.call, payload);
      if (problem) yield problem;
    }
  },
});
