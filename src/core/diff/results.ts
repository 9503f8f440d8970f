import type { McpResult } from '../formats/events';
import { equal, setMember, type Exact } from '../json/exact';
import type { JsonNode } from '../json/node';
import { impliedPassage } from '../json/passage';
import { Payload } from '../json/payload';
import type { JsonObject } from '../json/value';
import type { Call } from '../run/run';
import { payloadNode, toNode, type Sides } from './subject';

type Result = Extract<McpResult, { kind: 'result' }>;

/** How a call ended. Undefined where the paste, or the wire, does not say. */
export function endOf({ server, model }: Call): string | undefined {
  const outcome = server?.result;
  if (outcome && outcome.kind !== 'result') return outcome.kind.replace('-', ' ');
  const isError = outcome?.isError ?? model?.result?.isError;
  return isError === undefined ? undefined : isError ? 'tool error' : 'success';
}

function textOf({ text, node }: Extract<McpResult, { text: string }>): JsonNode | undefined {
  return payloadNode(Payload.text(impliedPassage(text, node)));
}

/** Whether the content is no more than its text. Unset fields of an SDK's dump do not count. */
function isPlainText({ node }: Result): boolean {
  const blocks = node.items('content');
  const fields = blocks[0]?.children().filter(({ value }) => value !== null) ?? [];
  return blocks.length <= 1 && fields.every(({ key }) => key === 'type' || key === 'text');
}

/** What a server sent back, less its envelope. A task's handle and a cancellation are all envelope. */
function outcomeValue(outcome: McpResult): JsonNode | undefined {
  if (outcome.kind === 'protocol-error') return outcome.node;
  if (outcome.kind === 'input-required') return outcome.node.get('inputRequests');
  if (outcome.kind !== 'result') return undefined;
  return outcome.structured ?? (isPlainText(outcome) ? textOf(outcome) : outcome.node.get('content'));
}

/** All that a result with no request says, since there is no call whose parts could share it out. */
export function looseValue(outcome: McpResult): Exact {
  if (outcome.kind !== 'result') return outcomeValue(outcome)?.exact ?? null;
  const said: JsonObject = {};
  for (const { key, exact } of outcome.node.children()) {
    if (exact !== null && !/^(?:_?meta|result_?type|is_?error)$/i.test(String(key))) setMember(said, key, exact);
  }
  setMember(said, 'isError', outcome.isError);
  return said;
}

/** A second form of a value is compared only where it says something else than the first, on either side. */
export function unlessMirrored(second: Sides, [, ...first]: Sides): Sides[] {
  const [, before, after] = second;
  return equal(before?.exact, first[0]?.exact) && equal(after?.exact, first[1]?.exact) ? [] : [second];
}

function serverSides(a: McpResult, b: McpResult): Sides[] {
  if (a.kind !== 'result' || b.kind !== 'result' || a.isError !== b.isError) {
    return [['result', outcomeValue(a), outcomeValue(b)]];
  }
  const isPlain = isPlainText(a) && isPlainText(b);
  const [before, after] = [a, b].map((result) => (isPlain ? textOf(result) : result.node.get('content')));
  if (!a.structured || !b.structured) {
    return [
      ['result', before, after],
      ['structuredContent', a.structured, b.structured],
    ];
  }
  const result: Sides = ['result', a.structured, b.structured];
  return [result, ...unlessMirrored(['content', before, after], result)];
}

function givenToModel({ model }: Call): JsonNode | undefined {
  return model?.result && (model.result.blocks ?? payloadNode(model.result.content) ?? toNode(''));
}

/** The server's result as a host would pass it on. */
function passedOn(outcome: McpResult | undefined): JsonNode | undefined {
  return outcome?.kind === 'result' && outcome.text ? textOf(outcome) : outcome && outcomeValue(outcome);
}

/** The results of two calls, each taken at a hop that both runs show. */
export function resultSides(a: Call | undefined, b: Call | undefined): Sides[] {
  const [x, y] = [a?.server?.result, b?.server?.result];
  const [before, after] = [a && givenToModel(a), b && givenToModel(b)];
  if (!a || !b) return [['result', x ? outcomeValue(x) : before, y ? outcomeValue(y) : after]];
  if (!x || !y) return [['result', before ?? passedOn(x), after ?? passedOn(y)]];
  const given = before && after ? unlessMirrored(['givenToModel', before, after], ['', passedOn(x), passedOn(y)]) : [];
  return [...serverSides(x, y), ...given];
}
