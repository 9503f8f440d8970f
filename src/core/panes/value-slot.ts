import type { McpResult, Schema, Step, WireEvent } from '../formats/events';
import { isToolResult, readMcpError, readMcpResult } from '../formats/mcp/shapes';
import type { JsonNode } from '../json/node';
import { sourcePassage } from '../json/passage';
import { Payload } from '../json/payload';
import { isContainer } from '../json/value';
import { shapesOf } from '../schema/meaning/shape';
import { readEvents } from './events';
import { readArgumentsPair, trimPassage, unwrap } from './unwrap';

/** The value to check. An MCP result without `structuredContent` has a `result` and no `value`. */
export interface SlotValue {
  value?: Payload;
  result?: McpResult;
  isAnswer?: boolean;
  /** What the value was taken from, if it was not bare. */
  description?: string;
}

/** A call, result or reply that contains the value. */
interface Wrapper extends SlotValue {
  node?: JsonNode;
  tool?: string;
}

/** The contents of a value editor, read in both possible ways. */
export interface ValueSlot {
  /** The complete text as the value. Undefined when it is blank. */
  bare?: Payload;
  wrapper?: Wrapper;
}

/** No model writes a longer reply, so a larger value is not passed to the format readers. */
const MAX_REPLY_LENGTH = 2_000_000;

/** Ignores a message deep inside the node, because that is only a part of the value. */
function eventsOf(node: JsonNode): WireEvent[] {
  if (!isContainer(node.value) || node.text.length > MAX_REPLY_LENGTH) return [];
  return readEvents([node]).filter(
    (event) => (event.type === 'reply' && !event.isExcerpt) || ('node' in event && !event.node.parent?.parent),
  );
}

const stepsOf = (event: WireEvent): readonly Step[] =>
  event.type === 'reply' || event.type === 'request' ? event.steps : [];

function asCall(node: JsonNode): Wrapper | undefined {
  const [call, another] = eventsOf(node).flatMap((event): { name: string; arguments: Payload }[] =>
    event.type === 'invocation' ? [event] : stepsOf(event).filter((step) => step.type === 'call'),
  );
  if (!call || another) return undefined;
  return { node, description: `the arguments of a call to ${call.name}`, value: call.arguments, tool: call.name };
}

function asAnswer(node: JsonNode): Wrapper | undefined {
  const steps = eventsOf(node)
    .flatMap(stepsOf)
    .filter((step) => step.type !== 'text' || step.role !== 'reasoning');
  const [step] = steps;
  if (steps.length > 1 || step?.type !== 'text' || step.role !== 'assistant') return undefined;
  return { node, description: "the answer in a model's reply", value: Payload.text(step.text), isAnswer: true };
}

function mcpResultOf(node: JsonNode, isDump: boolean): McpResult | undefined {
  if (!node.has('jsonrpc'))
    return isToolResult(node) || node.has('resultType') ? readMcpResult(node, isDump) : undefined;
  const [result, error] = [node.object('result'), node.present('error')];
  return error ? readMcpError(error) : result && readMcpResult(result, isDump);
}

function asResult(node: JsonNode, isDump: boolean): Wrapper | undefined {
  const result = mcpResultOf(node, isDump);
  if (!result) return undefined;
  const structured = result.kind === 'result' && !result.isError ? result.structured : undefined;
  const description = structured ? 'the structuredContent of an MCP result' : 'an MCP result';
  return { node, description, result, value: structured && Payload.inline(structured) };
}

/** The value must be JSON, but its wrapper may also be a log line or a Python or JavaScript dump. */
function readSlot(text: string, asWrapper: (node: JsonNode, isDump: boolean) => Wrapper | undefined): ValueSlot {
  const passage = trimPassage(sourcePassage(text));
  if (passage.text === '') return {};
  const bare = Payload.text(passage);
  if (bare.node) return { bare, wrapper: asWrapper(bare.node, false) };
  const { roots, invalidPart } = unwrap(passage);
  const [root, second] = roots;
  return { bare, wrapper: root && !second ? asWrapper(root, invalidPart !== undefined) : undefined };
}

/** Bare arguments, an `"arguments": …` pair, or a call, message or response with one call in it. */
export function readArgumentsSlot(text: string): ValueSlot {
  const { bare, wrapper } = readSlot(text, asCall);
  const pair = bare?.syntaxError && readArgumentsPair(bare.passage);
  return { bare, wrapper: pair ? { description: 'the value of an arguments pair', value: Payload.of(pair) } : wrapper };
}

/** A bare value, an MCP result with or without its JSON-RPC envelope, or a model's reply with its answer. */
export function readResultSlot(text: string): ValueSlot {
  return readSlot(text, (node, isDump) => asResult(node, isDump) ?? asAnswer(node));
}

/** Whether the schema describes this node itself: it is for an array, or it declares most of the object's keys. */
function describes({ node: root }: Schema, node: JsonNode): boolean {
  const shapes = shapesOf(root, [root]);
  if (Array.isArray(node.value))
    return shapes.some((shape) => shape.item(0).length > 0 || shape.kinds.every((kind) => kind === 'array'));
  const keys = node.children().map(({ key }) => String(key));
  return keys.filter((key) => shapes.some((shape) => shape.declares(key))).length > keys.length / 2;
}

/** Takes the value out of its wrapper, unless a schema describes the wrapper itself. */
export function chooseValue({ bare, wrapper }: ValueSlot, schemas: (Schema | undefined)[]): SlotValue {
  const node = wrapper?.node;
  const isBare = node && schemas.some((schema) => schema && describes(schema, node));
  return wrapper && !isBare ? wrapper : { value: bare };
}
