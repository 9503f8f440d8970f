import type { McpResult, Step, WireEvent } from '../formats/events';
import { isToolResult, readMcpError, readMcpResult as readMcpResult } from '../formats/mcp/shapes';
import type { JsonNode } from '../json/node';
import { sourcePassage } from '../json/passage';
import { Payload } from '../json/payload';
import { isContainer } from '../json/value';
import { readEvents } from './events';
import { readArgumentsPair, trimPassage, unwrap } from './unwrap';

/** The text as something that carries the value. It counts unless the schema asks for that very shape. */
interface Wrapper {
  node?: JsonNode;
  description: string;
  value?: Payload;
  tool?: string;
  result?: McpResult;
}

/** What was pasted where a value belongs. */
export interface ValueSlot {
  /** All of the text, taken as the value. Undefined when it is blank. */
  bare?: Payload;
  wrapper?: Wrapper;
}

/** No model writes a longer reply. This keeps large values away from the format readers. */
const LONGEST_REPLY = 2_000_000;

/** What the formats read in this very node. A lone message deep inside it is only a part of some value. */
function eventsOf(node: JsonNode): WireEvent[] {
  if (!isContainer(node.value) || node.text.length > LONGEST_REPLY) return [];
  return readEvents([node]).filter(
    (event) => (event.type === 'reply' && !event.isExcerpt) || ('node' in event && !event.node.parent?.parent),
  );
}

const stepsOf = (event: WireEvent): Step[] => (event.type === 'reply' || event.type === 'request' ? event.steps : []);

function asCall(node: JsonNode): Wrapper | undefined {
  const [call, another] = eventsOf(node).flatMap((event): { name: string; arguments: Payload }[] =>
    event.type === 'invocation' ? [event] : stepsOf(event).filter((step) => step.type === 'call'),
  );
  if (!call || another) return undefined;
  return { node, description: `the arguments of a call to ${call.name}`, value: call.arguments, tool: call.name };
}

function asAnswer(node: JsonNode): Wrapper | undefined {
  const said = eventsOf(node)
    .flatMap(stepsOf)
    .filter((step) => step.type !== 'text' || step.role !== 'reasoning');
  const [step] = said;
  if (said.length > 1 || step?.type !== 'text' || step.role !== 'assistant') return undefined;
  return { node, description: "the answer in a model's reply", value: Payload.text(step.text) };
}

function outcomeOf(node: JsonNode, isDump: boolean): McpResult | undefined {
  if (!node.has('jsonrpc'))
    return isToolResult(node) || node.has('resultType') ? readMcpResult(node, isDump) : undefined;
  const [result, error] = [node.object('result'), node.present('error')];
  return error ? readMcpError(error) : result && readMcpResult(result, isDump);
}

function asResult(node: JsonNode, isDump: boolean): Wrapper | undefined {
  const outcome = outcomeOf(node, isDump);
  if (!outcome) return undefined;
  const structured = outcome.kind === 'result' && !outcome.isError ? outcome.structured : undefined;
  const description = structured ? 'the structuredContent of an MCP result' : 'an MCP result';
  return { node, description, result: outcome, value: structured && Payload.inline(structured) };
}

/** The value itself has to be JSON, but what carries it may come as it was copied: out of a log, or as a dump. */
function readSlot(text: string, asCarrier: (node: JsonNode, isDump: boolean) => Wrapper | undefined): ValueSlot {
  const passage = trimPassage(sourcePassage(text));
  if (passage.text === '') return {};
  const bare = Payload.text(passage);
  if (bare.node) return { bare, wrapper: asCarrier(bare.node, false) };
  const { roots, invalidPart } = unwrap(passage);
  return { bare, wrapper: roots.length === 1 ? asCarrier(roots[0]!, invalidPart !== undefined) : undefined };
}

/** Bare arguments, a lone `"arguments": …` pair, or a call, message or response with one call in it. */
export function readArgumentsSlot(text: string): ValueSlot {
  const { bare, wrapper } = readSlot(text, asCall);
  const pair = bare?.syntaxError && readArgumentsPair(bare.passage);
  return { bare, wrapper: pair ? { description: 'the value of an arguments pair', value: Payload.of(pair) } : wrapper };
}

/** A bare value, a whole MCP result with or without its JSON-RPC envelope, or a model's reply with its answer. */
export function readResultSlot(text: string): ValueSlot {
  return readSlot(text, (node, isDump) => asResult(node, isDump) ?? asAnswer(node));
}
