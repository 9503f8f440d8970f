import { jsonIn } from '../../json/embedded';
import type { JsonNode, Place } from '../../json/node';
import { fullSpan, impliedPassage, join, slice, type Passage, type Range } from '../../json/passage';
import { Payload } from '../../json/payload';
import { readLiteral } from '../../read/literal';
import type { AllowsType, Body, MarkupError } from './written-call';

/** One argument, in a syntax other than JSON. */
export interface WrittenMember {
  key: Passage;
  value: Passage;
  /** With `untyped`, the schema decides whether the value is a string. */
  type: 'string' | 'json' | 'untyped';
}

const placeOf = (passage: Passage): Place => ({ span: () => fullSpan(passage) });

/** A text as a JSON string that points to the text's place. */
function asJsonString(passage: Passage): Passage {
  return impliedPassage(JSON.stringify(passage.text), placeOf(passage));
}

/** Events need a node for their place, and raw text is in no document. */
export function textNode(passage: Passage): JsonNode {
  return jsonIn(asJsonString(passage)) as JsonNode;
}

function toJson({ key, value, type }: WrittenMember, allowsType: AllowsType | undefined): Passage {
  const allowsString = type === 'untyped' ? allowsType?.(key.text, '') : false;
  if (type === 'string' || allowsString === undefined) return asJsonString(value);
  // Chat templates print booleans and lists with Python's `str`.
  const parsed = jsonIn(value) ?? readLiteral(value)?.node;
  const isString =
    allowsString && (typeof parsed?.value === 'string' || !allowsType?.(key.text, parsed?.value ?? null));
  return !parsed || isString ? asJsonString(value) : parsed.passage();
}

/** A call whose arguments are a list of members. Without `isComplete`, its arguments do not parse. */
export function callOfMembers(
  passage: Passage,
  call: Range & { name: string; error?: MarkupError },
  members: readonly WrittenMember[],
  isComplete: boolean,
): Body {
  const punctuation = (text: string, at: number): Passage => impliedPassage(text, { span: () => passage.span(at, at) });
  const readArguments = (allowsType?: AllowsType): Payload => {
    const pieces = members.flatMap((member, index) => [
      punctuation(index > 0 ? ', ' : '', call.start),
      asJsonString(member.key),
      punctuation(': ', call.start),
      toJson(member, allowsType),
    ]);
    const json = [punctuation('{', call.start), ...pieces, punctuation(isComplete ? '}' : ' ', call.end)];
    return Payload.text(join(json.filter(({ text }) => text !== '')));
  };
  return { calls: [{ ...call, readArguments }], end: call.end };
}

/** The part of a passage that group 1 of a match covers. */
export function groupOf(passage: Passage, match: RegExpExecArray): Passage {
  const [whole, group = ''] = match;
  const start = match.index + whole.lastIndexOf(group);
  return slice(passage, start, start + group.length);
}
