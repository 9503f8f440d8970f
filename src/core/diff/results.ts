import type { McpResult } from '../formats/mcp/mcp-events';
import { equal, setMember, type Exact } from '../json/exact';
import type { JsonNode } from '../json/node';
import { impliedPassage } from '../json/passage';
import { Payload } from '../json/payload';
import type { JsonObject } from '../json/value';
import { outcomeOf } from '../rules/outcome';
import type { Call } from '../run/run';
import { payloadNode, toNode, type PartValues } from './entry';

type FinalResult = Extract<McpResult, { kind: 'result' }>;

const RESULT_KINDS = { ok: 'success', failed: 'tool error', none: undefined };

/** How a call ended. Undefined if the input does not show it. */
export function describeResultKind(call: Call): string | undefined {
  const result = call.server?.result;
  if (result && result.kind !== 'result') return result.kind.replace('-', ' ');
  return RESULT_KINDS[outcomeOf(call)];
}

function textOf({ text, node }: Extract<McpResult, { text: string }>): JsonNode {
  return payloadNode(Payload.text(impliedPassage(text, node)));
}

/** Whether the content is only text. Null fields are skipped, because SDK dumps add them. */
function isPlainText({ node }: FinalResult): boolean {
  const blocks = node.items('content');
  const fields = blocks[0]?.children().filter(({ value }) => value !== null) ?? [];
  return blocks.length <= 1 && fields.every(({ key }) => key === 'type' || key === 'text');
}

/** The server's response without protocol fields. A task handle or a cancellation has nothing else. */
function serverValue(result: McpResult): JsonNode | undefined {
  if (result.kind === 'protocol-error') return result.node;
  if (result.kind === 'input-required') return result.node.get('inputRequests');
  if (result.kind !== 'result') return undefined;
  return result.structured ?? (isPlainText(result) ? textOf(result) : result.node.get('content'));
}

/** A result that has no request, as one value without protocol metadata. */
export function unpairedResultValue(result: McpResult): Exact {
  if (result.kind !== 'result') return serverValue(result)?.exact ?? null;
  const fields: JsonObject = {};
  for (const { key, exact } of result.node.children()) {
    if (exact !== null && !/^(?:_?meta|result_?type|is_?error)$/i.test(String(key))) setMember(fields, key, exact);
  }
  setMember(fields, 'isError', result.isError);
  return fields;
}

/** Drops a part that only repeats the values of another part, so that a difference is reported once. */
export function unlessDuplicate(part: PartValues, otherBefore?: JsonNode, otherAfter?: JsonNode): PartValues[] {
  const [, before, after] = part;
  return equal(before?.exact, otherBefore?.exact) && equal(after?.exact, otherAfter?.exact) ? [] : [part];
}

function serverParts(a: McpResult, b: McpResult): PartValues[] {
  if (a.kind !== 'result' || b.kind !== 'result' || a.isError !== b.isError) {
    return [['result', serverValue(a), serverValue(b)]];
  }
  const isPlain = isPlainText(a) && isPlainText(b);
  const [before, after] = [a, b].map((result) => (isPlain ? textOf(result) : result.node.get('content')));
  if (!a.structured || !b.structured) {
    return [
      ['result', before, after],
      ['structuredContent', a.structured, b.structured],
    ];
  }
  const content = unlessDuplicate(['content', before, after], a.structured, b.structured);
  return [['result', a.structured, b.structured], ...content];
}

function givenToModel({ model }: Call): JsonNode | undefined {
  if (!model?.result) return undefined;
  const { blocks, content } = model.result;
  return blocks ?? (content ? payloadNode(content) : toNode(''));
}

/** The server's result in the form that a host would give to the model. */
function expectedForModel(result: McpResult | undefined): JsonNode | undefined {
  return result?.kind === 'result' && result.text ? textOf(result) : result && serverValue(result);
}

/** The result of one call: the server's if the run has it, and otherwise what the model was given. */
export function resultValue(call: Call): JsonNode | undefined {
  return call.server?.result ? serverValue(call.server.result) : givenToModel(call);
}

/** The results of two calls. They are compared at the server only if both runs have the server's result. */
export function resultParts(a: Call, b: Call): PartValues[] {
  const [serverA, serverB] = [a.server?.result, b.server?.result];
  const [before, after] = [givenToModel(a), givenToModel(b)];
  if (!serverA || !serverB)
    return [['result', before ?? expectedForModel(serverA), after ?? expectedForModel(serverB)]];
  if (!before || !after) return serverParts(serverA, serverB);
  const given = unlessDuplicate(['givenToModel', before, after], expectedForModel(serverA), expectedForModel(serverB));
  return [...serverParts(serverA, serverB), ...given];
}
