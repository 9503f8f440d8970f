import { describeSyntaxError } from '../../../json/describe-error';
import { decodedContainer } from '../../../json/embedded';
import { JsonNode, type Place } from '../../../json/node';
import { sourcePassage, type Passage } from '../../../json/passage';
import { Payload } from '../../../json/payload';
import { isSyntaxError, type JsonSyntaxError } from '../../../json/scan';
import { typeOf } from '../../../json/value';
import type { BoundSchema } from '../../../schema/validator';
import { checkValue } from '../../checks';
import type { Fix } from '../../finding';
import { OUTER_DETECTORS } from './outer-detectors';
import type { SyntaxCause } from './cause';
import { BETWEEN_TOKENS, IN_STRINGS } from './inner-detectors';

/** How many faults one repair may mend, one after another. */
const ROUNDS = 20;

export interface SyntaxDiagnosis extends Omit<SyntaxCause, 'proposal'> {
  place: Place;
  /** Undefined unless the mended text parses and fits the schema. */
  repair(): Promise<Fix | undefined>;
}

export interface SyntaxOptions {
  /** What a repair must fit. */
  schema?: BoundSchema;
  /** The value must be an object, as arguments must: JSON inside a string is then a fault, and `{}` mends no text. */
  wantsObject?: boolean;
}

/** Why a text is not JSON. Undefined when it is. */
export function diagnoseSyntax(passage: Passage, options: SyntaxOptions = {}): SyntaxDiagnosis | undefined {
  const found = causeOf(passage.text, options);
  if (!found) return undefined;
  const { proposal: _, ...cause } = found;
  const end = Math.min(cause.range.end, passage.text.length);
  const range = { start: Math.max(0, Math.min(cause.range.start, end - 1)), end };
  return {
    ...cause,
    range,
    place: { span: () => passage.span(range.start, range.end) },
    repair: () => repair(passage.text, options),
  };
}

function causeOf(text: string, { wantsObject }: SyntaxOptions): SyntaxCause | undefined {
  const parsed = JsonNode.parse(text);
  const range = { start: 0, end: text.length };
  if (isSyntaxError(parsed)) {
    if (parsed.kind !== 'empty') return causeOfFault(text, parsed);
    const proposal = wantsObject ? { title: 'Send {}', apply: () => '{}' } : undefined;
    return { id: 'empty', clause: 'the text is empty', range, proposal };
  }
  const inner = wantsObject && decodedContainer(parsed);
  if (!inner) return undefined;
  return {
    id: 'double-encoded',
    clause: `the value was encoded twice, so it parses to a string that holds the ${typeOf(inner.value)}`,
    range,
    proposal: { title: 'Decode the string', apply: () => inner.text },
  };
}

function causeOfFault(text: string, fault: JsonSyntaxError): SyntaxCause {
  const detectors = fault.kind === 'too-deep' ? [] : [...OUTER_DETECTORS, ...IN_STRINGS, ...BETWEEN_TOKENS];
  for (const detect of detectors) {
    const cause = detect(text, fault);
    if (cause) return cause;
  }
  const range = { start: fault.offset, end: fault.offset + 1 };
  return { id: 'invalid', clause: describeSyntaxError(text, fault), range };
}

async function repair(before: string, options: SyntaxOptions): Promise<Fix | undefined> {
  const titles = new Set<string>();
  let after = before;
  for (let round = 0, cause; (cause = causeOf(after, options)); round++) {
    const mended = round < ROUNDS ? await cause.proposal?.apply() : undefined;
    if (mended === undefined || mended === after) return undefined;
    titles.add(cause.proposal!.title);
    after = mended;
  }
  const { schema } = options;
  if (schema && (await checkValue(Payload.text(sourcePassage(after)), schema)).state !== 'passed') return undefined;
  const title = [...titles].map((one, i) => (i === 0 ? one : one[0]!.toLowerCase() + one.slice(1))).join(', then ');
  return { title, before, after };
}
