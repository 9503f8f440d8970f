import type { JsonNode } from '../../json/node';
import { impliedPassage } from '../../json/passage';
import { Payload } from '../../json/payload';

/** Reads a field that the format defines as JSON text. Some servers send the parsed value instead. */
export function textArguments(written: JsonNode | undefined, call: JsonNode): Payload {
  if (written) return Payload.of(written);
  return call.hasGap() ? unknownArguments(call) : Payload.empty(call);
}

/** Reads a field that the format defines as an object, so a string there is a wrong value and not JSON text. */
export function objectArguments(written: JsonNode | undefined, call: JsonNode): Payload {
  return written ? Payload.inline(written) : textArguments(written, call);
}

/** The arguments of a call that the input shows without them. They are not checked. */
export function unknownArguments(call: JsonNode): Payload {
  return Payload.text(impliedPassage('…', call), true);
}
