import { getOrCreate } from '../../collections';
import type { ModelRequest } from '../../formats/events';
import { findTemplateToken, withoutTemplateTokens, type TemplateToken } from '../../formats/template-tokens';
import type { JsonNode } from '../../json/node';
import { isContainer, type Json } from '../../json/value';
import type { Call } from '../../run/run';
import { quote } from '../../text';
import type { Finding } from '../finding';
import { TOKEN_ADVICE } from '../explain/syntax/outer-detectors';

const rule = 'syntax/template-token';
const ENDS_A_CALL = /^<\/(?!s>)|call\b|call\|>|_end\b|▁end|\bend\b|eo[tm]_id|end_of_turn|END_|<\|"\|>/;

const promptTokens = new WeakMap<ModelRequest, Set<string>>();

export function tokenInName(call: Call): Finding | undefined {
  const token = findTemplateToken(call.name);
  if (!token) return undefined;
  const { step, toolSet } = call.model ?? {};
  const intended = call.name.split(/[^\w.-]+/).find((word) => toolSet?.tools.has(word.replace(/^functions\./, '')));
  const effect = intended ? `, so the call does not match ${intended}` : '';
  return {
    rule,
    severity: 'error',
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

export function hasLeakedToken(value: Json): boolean {
  return isContainer(value) ? Object.values(value).some(hasLeakedToken) : leakedTokenIn(value) !== undefined;
}

function isInPrompt(token: string, request: ModelRequest): boolean {
  return getOrCreate(promptTokens, request, () => {
    const tokens = new Set<string>();
    for (const step of request.steps) {
      if (step.type !== 'text' || step.role !== 'user') continue;
      const { text } = step.text;
      for (let one = findTemplateToken(text); one; one = findTemplateToken(text, one.end)) tokens.add(one.text);
    }
    return tokens;
  }).has(token);
}

/** For arguments that parse. */
export function tokenInValue(call: Call, sent: JsonNode): Finding | undefined {
  if (!hasLeakedToken(sent.value)) return undefined;
  let node = sent;
  while (isContainer(node.value)) node = node.children().find(({ value }) => hasLeakedToken(value))!;
  const token = leakedTokenIn(node.value)!;
  const request = call.model?.exchange.request;
  if (request && isInPrompt(token.text, request)) return undefined;
  const pointer = node.pointerIn(sent);
  return {
    rule,
    severity: 'warning',
    message: `The chat-template token ${token.text} leaked into ${pointer || 'the value'} in the arguments of ${call.name}. ${TOKEN_ADVICE}`,
    call,
    part: 'arguments',
    pointer,
    place: { span: () => node.content()!.span(token.start, token.end) },
  };
}
