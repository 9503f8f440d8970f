import { describeSyntaxError } from '../../../json/describe-error';
import { decodedContainer } from '../../../json/embedded';
import { JsonNode, type Place } from '../../../json/node';
import { sourcePassage, type Passage } from '../../../json/passage';
import { Payload } from '../../../json/payload';
import { isSyntaxError, type JsonSyntaxError } from '../../../json/scan';
import { typeOf } from '../../../json/value';
import { LIMITS } from '../../../limits';
import type { BoundSchema } from '../../../schema/validator';
import { capitalize } from '../../../text';
import { checkValue } from '../../checks';
import type { Fix } from '../../finding';
import { OUTER_DETECTORS } from './outer-detectors';
import type { SyntaxCause } from './cause';
import { INNER_DETECTORS } from './inner-detectors';

export interface SyntaxDiagnosis extends Omit<SyntaxCause, 'proposal'> {
  place: Place;
  /** Returns a fix only if the repaired text parses and passes the schema. */
  repair(): Promise<Fix | undefined>;
}

export interface SyntaxOptions {
  /** The schema that a repaired text must pass. */
  schema?: BoundSchema;
  /** Set for arguments. JSON inside a string is then an error, and the fix for an empty text is `{}`. */
  wantsObject?: boolean;
}

/** Explains why a text is not JSON. Returns undefined for valid JSON. */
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
    if (parsed.kind !== 'empty') return detectCause(text, parsed);
    const proposal = wantsObject ? { title: 'send {}', apply: () => '{}' } : undefined;
    return { id: 'empty', clause: 'the text is empty', range, proposal };
  }
  const inner = wantsObject && decodedContainer(parsed);
  if (!inner) return undefined;
  return {
    id: 'double-encoded',
    clause: `the value was encoded twice, so it parses to a string that contains the ${typeOf(inner.value)}`,
    range,
    proposal: { title: 'decode the string', apply: () => inner.text },
  };
}

function detectCause(text: string, error: JsonSyntaxError): SyntaxCause {
  const detectors = error.kind === 'too-deep' ? [] : [...OUTER_DETECTORS, ...INNER_DETECTORS];
  for (const detect of detectors) {
    const cause = detect(text, error);
    if (cause) return cause;
  }
  const range = { start: error.offset, end: error.offset + 1 };
  return { id: 'invalid', clause: describeSyntaxError(text, error), range };
}

async function repair(before: string, options: SyntaxOptions): Promise<Fix | undefined> {
  const titles = new Set<string>();
  let after = before;
  for (let round = 0, cause; (cause = causeOf(after, options)); round++) {
    const { proposal } = cause;
    if (!proposal || round === LIMITS.syntaxRepairSteps) return undefined;
    const repaired = await proposal.apply();
    if (repaired === undefined || repaired === after) return undefined;
    titles.add(proposal.title);
    after = repaired;
  }
  const { schema } = options;
  if (schema && (await checkValue(Payload.text(sourcePassage(after)), schema)).state !== 'passed') return undefined;
  return { title: capitalize([...titles].join(', then ')), before, after };
}
