import { groupBy } from '../collections';
import type { Schema, Step } from '../formats/events';
import type { McpResult } from '../formats/mcp/mcp-events';
import type { WireEvent } from '../formats/wire-event';
import { rpcIdOf } from '../formats/mcp/connection';
import { isToolResult, readMcpError, readMcpResult } from '../formats/mcp/shapes';
import { stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import { sourcePassage, type Passage } from '../json/passage';
import { Payload } from '../json/payload';
import { isContainer } from '../json/value';
import { shapesOf } from '../schema/meaning/shape';
import { readEvents } from './events';
import { readArgumentsPair, readCutString, trimPassage, unwrapSlot } from './unwrap';

/** The value to check. An MCP result without `structuredContent` has a `result` and no `value`. */
export interface SlotValue {
  value?: Payload;
  result?: McpResult;
  isAnswer?: boolean;
  /** The tool that a pasted call names. */
  tool?: string;
  /** Its name in the list, when the text has several calls or results. */
  label?: string;
  /** What the value was taken from, if it was not bare. */
  description?: string;
}

/** The contents of a value editor, read in both possible ways. */
export interface ValueSlot {
  /** The complete text as the value. Undefined when it is blank. */
  bare?: Payload;
  /** The values of the calls, results or reply in the text. */
  wrapped: SlotValue[];
  /** The document that contains them, if there is only one. */
  root?: JsonNode;
}

/** The documents of a text. `passage` is the text of the only one, or else all the text. */
interface Documents {
  roots: JsonNode[];
  passage: Passage;
  isDump: boolean;
}

/** No model writes a longer reply, so a larger value is not passed to the format readers. */
const MAX_REPLY_LENGTH = 2_000_000;

/** Ignores a message deep inside a document, because that is only a part of the value. */
function eventsOf({ roots, passage }: Documents): WireEvent[] {
  if (!isContainer(roots[0]?.value) || passage.text.length > MAX_REPLY_LENGTH) return [];
  return readEvents([passage]).filter(
    (event) => (event.type === 'reply' && !event.isExcerpt) || ('node' in event && !event.node.parent?.parent),
  );
}

const stepsOf = (event: WireEvent): readonly Step[] =>
  event.type === 'reply' || event.type === 'request' ? event.steps : [];

function callsIn(documents: Documents): SlotValue[] {
  const calls = eventsOf(documents).flatMap((event): { id?: string; name: string; arguments: Payload }[] =>
    event.type === 'invocation' ? [event] : stepsOf(event).filter((step) => step.type === 'call'),
  );
  // Each request in a log repeats the earlier calls. A copy with other arguments is still listed.
  const distinct = groupBy(
    calls,
    ({ id, name, arguments: { rawText, node } }) => `${id} ${name} ${rawText?.text ?? stringify(node?.exact ?? null)}`,
  );
  return [...distinct.values()].map(([{ id, name, arguments: value }]) => ({
    description: `the arguments of a call to ${name}`,
    value,
    tool: name,
    label: id === undefined ? name : `${name} (${id})`,
  }));
}

function answerIn(documents: Documents): SlotValue[] {
  const steps = eventsOf(documents)
    .flatMap(stepsOf)
    .filter((step) => step.type !== 'text' || step.role !== 'reasoning');
  const [step] = steps;
  if (steps.length > 1 || step?.type !== 'text' || step.role !== 'assistant') return [];
  return [{ description: "the answer in a model's reply", value: Payload.text(step.text), isAnswer: true }];
}

const isMcpResult = (node: JsonNode): boolean => isToolResult(node) || node.has('resultType');

/** `isOnly`: there is no other document, so any JSON-RPC result is meant as the tool's. */
function mcpResultOf(node: JsonNode, isDump: boolean, isOnly: boolean): McpResult | undefined {
  const isRpc = node.has('jsonrpc');
  if (!isRpc && isMcpResult(node)) return readMcpResult(node, isDump);
  // A response is often copied or logged without `jsonrpc`.
  if (!isRpc && !node.children().every(({ key }) => /^(?:id|result|error)$/.test(String(key)))) return undefined;
  const [result, error] = [node.object('result'), node.present('error')];
  if (error)
    return isRpc || (node.has('id') && typeof error.get('code')?.value === 'number') ? readMcpError(error) : undefined;
  return result && ((isRpc && isOnly) || isMcpResult(result)) ? readMcpResult(result, isDump) : undefined;
}

function resultsIn({ roots, isDump }: Documents): SlotValue[] {
  return roots.flatMap((node) => {
    const result = mcpResultOf(node, isDump, roots.length === 1);
    if (!result) return [];
    const structured = result.kind === 'result' && !result.isError ? result.structured : undefined;
    const description = structured ? 'the structuredContent of an MCP result' : 'an MCP result';
    const label = node.has('id') ? `Result with id ${rpcIdOf(node)}` : 'Result';
    return { description, label, result, value: structured && Payload.inline(structured) };
  });
}

/** The value must be JSON, but what contains it may also be a log, a stream, or a Python or JavaScript dump. */
function readSlot(text: string, valuesIn: (documents: Documents) => SlotValue[]): ValueSlot {
  const passage = trimPassage(sourcePassage(text));
  if (passage.text === '') return { wrapped: [] };
  const bare = Payload.text(passage);
  const { roots, invalidPart } = bare.node ? { roots: [bare.node], invalidPart: undefined } : unwrapSlot(passage);
  const root = roots.length === 1 ? roots[0] : undefined;
  const documents = { roots, passage: root?.passage() ?? passage, isDump: invalidPart !== undefined };
  return { bare, root, wrapped: valuesIn(documents) };
}

function pairValue(passage: Passage): Payload | undefined {
  const pair = readArgumentsPair(passage);
  if (pair) return Payload.of(pair);
  const cut = readCutString(passage);
  return cut?.key ? Payload.text(cut.content) : undefined;
}

/** Bare arguments, an `"arguments": …` pair, or calls, alone or in a message, response or stream. */
export function readArgumentsSlot(text: string): ValueSlot {
  const slot = readSlot(text, callsIn);
  const { bare } = slot;
  const value = bare?.syntaxError && pairValue(bare.passage);
  return value ? { bare, wrapped: [{ description: 'the value of an arguments pair', value }] } : slot;
}

/** A bare value, MCP results with or without their JSON-RPC envelopes, or a model's reply with its answer. */
export function readResultSlot(text: string): ValueSlot {
  return readSlot(text, (documents) => {
    const results = resultsIn(documents);
    return results.length > 0 ? results : answerIn(documents);
  });
}

/** Whether the schema describes this node itself: it is for an array, or it declares most of the object's keys. */
function describes({ node: root }: Schema, node: JsonNode): boolean {
  const shapes = shapesOf(root, [root]);
  if (Array.isArray(node.value))
    return shapes.some((shape) => shape.item(0).length > 0 || shape.kinds.every((kind) => kind === 'array'));
  const keys = node.children().map(({ key }) => String(key));
  return keys.filter((key) => shapes.some((shape) => shape.declares(key))).length > keys.length / 2;
}

/** The wrapped value at `index`, unless a schema describes the document around it. */
export function chooseValue(
  { bare, wrapped, root }: ValueSlot,
  index: number,
  schemas: (Schema | undefined)[],
): SlotValue {
  const isBare = root && wrapped.length > 0 && schemas.some((schema) => schema && describes(schema, root));
  return (isBare ? undefined : wrapped[index]) ?? { value: bare };
}
