import type { Outcome, WireEvent } from '../formats/events';
import { isToolResult, readError, readResult as readMcpResult } from '../formats/mcp/shapes';
import type { JsonNode } from '../json/node';
import { sourcePassage } from '../json/passage';
import { Payload } from '../json/payload';
import { isObject } from '../json/value';
import { readLiteral } from '../read/literal';
import { eventsIn } from './events';
import { argumentsPair, trimmed } from './unwrap';

/** What was pasted where a value belongs. */
export interface ValueSlot {
  /** All of the text, taken as the value. Undefined when it is blank. */
  bare?: Payload;
  /** The text as something that carries the value. It counts unless the schema asks for that very shape. */
  carrier?: { node?: JsonNode; description: string; value?: Payload; tool?: string; outcome?: Outcome };
}

/** No model writes a longer call. This keeps large values away from the format readers. */
const LONGEST_CALL = 2_000_000;

function callsIn(event: WireEvent): { name: string; arguments: Payload; node: JsonNode }[] {
  if (event.type === 'invocation') return [event];
  return event.type === 'reply' || event.type === 'request' ? event.steps.filter((step) => step.type === 'call') : [];
}

function asCall(node: JsonNode): ValueSlot['carrier'] {
  if (!isObject(node.value) || node.text.length > LONGEST_CALL) return undefined;
  if (![node, ...node.children()].some((part) => part.string('name') !== undefined)) return undefined;
  const calls = eventsIn([node]).flatMap(callsIn);
  const call = calls.find((one) => !one.node.parent?.parent);
  if (!call || calls.length > 1) return undefined;
  return { node, description: `the arguments of a call to ${call.name}`, value: call.arguments, tool: call.name };
}

/** Bare arguments, a lone `"arguments": …` pair, or one whole call. */
export function readArguments(text: string): ValueSlot {
  const passage = trimmed(sourcePassage(text));
  if (passage.text === '') return {};
  const bare = Payload.text(passage);
  if (bare.node) return { bare, carrier: asCall(bare.node) };
  const pair = argumentsPair(passage);
  return { bare, carrier: pair && { description: 'the value of an arguments pair', value: Payload.of(pair) } };
}

function outcomeOf(node: JsonNode, isDump: boolean): Outcome | undefined {
  if (!node.has('jsonrpc'))
    return isToolResult(node) || node.has('resultType') ? readMcpResult(node, isDump) : undefined;
  const [result, error] = [node.object('result'), node.present('error')];
  return error ? readError(error) : result && readMcpResult(result, isDump);
}

/** A bare value, or a whole MCP result with or without its JSON-RPC envelope. */
export function readResult(text: string): ValueSlot {
  const passage = trimmed(sourcePassage(text));
  if (passage.text === '') return {};
  const bare = Payload.text(passage);
  const dump = bare.node ? undefined : readLiteral(passage);
  const node = bare.node ?? dump?.node;
  const outcome = node && outcomeOf(node, dump !== undefined);
  if (!outcome) return { bare };
  const structured = outcome.kind === 'result' && !outcome.isError ? outcome.structured : undefined;
  const description = structured ? 'the structuredContent of an MCP result' : 'an MCP result';
  return { bare, carrier: { node, description, outcome, value: structured && Payload.inline(structured) } };
}
