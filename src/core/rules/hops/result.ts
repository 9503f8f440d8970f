import type { McpResult, ResultStep } from '../../formats/events';
import { jsonIn } from '../../json/embedded';
import { hasWideNumber, stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import type { Call } from '../../run/run';
import { count, formatNumber, quote } from '../../text';
import { errorText } from '../explain/error-text';
import type { Finding } from '../finding';
import { describeCall, quoteAtEnd } from '../explain/wording';
import { changesBetween, describeRounding, isRounding } from './changes';

type Final = Extract<McpResult, { kind: 'result' }>;

const CUT_MARK = /truncat|omitted|elided|\bcut\b|\bmore\b|\.\.\.|…/i;
/** LiteLLM and Node shorten what they print, not what they send. */
const LOGGERS_MARK = /litellm_truncated|\d more characters/;
/** What is left of a value that a host read from the wrong field, did not await or did not serialise. */
const LOST = /^(?:\[object \w+\]|undefined|None|null|\{\}|<coroutine object .*>)$/;
const ADMITS_FAILURE = /error|fail|exception|invalid|denied|refused|unable|cannot|could not/i;

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** How many characters of `whole` were kept, if `given` is its start, alone or with a mark of the cut. */
function keptOf(whole: string, given: string): number | undefined {
  const kept = sharedStart(whole, given);
  if (kept >= whole.length) return undefined;
  if (kept === given.length) return kept;
  return kept >= 16 && CUT_MARK.test(given.slice(Math.max(0, kept - 3), kept + 80)) && given.length < whole.length + 80
    ? kept
    : undefined;
}

function cutShort(call: Call, { text, structured, node }: Final, given: string): Omit<Finding, 'severity'> | undefined {
  const rule = 'hops/result-cut';
  if (LOST.test(given) && given !== text.trim() && (given[0] === '[' || text.trim() !== ''))
    return {
      rule,
      message: `The model was given ${quote(given)} for the result of ${describeCall(call)}. Await the result, and pass on its text or JSON.stringify of it.`,
    };
  // A host may pass on the text, the structured value, the blocks or the whole result.
  const forms = [
    text.trim(),
    ...[structured, node.get('content'), node].flatMap((part) => (part ? stringify(part.exact) : [])),
  ];
  if (forms.some((form) => form !== '' && given.includes(form)) || (given === '' && forms[0] === '' && !structured))
    return undefined;
  for (const whole of forms) {
    const kept = keptOf(whole, given);
    if (kept === undefined) continue;
    const effect = /^[{[]/.test(whole) && kept > 0 ? ', which leaves broken JSON' : '';
    const mark = kept < given.length ? `, then ${quote(given.slice(kept).trim(), 40)}` : '';
    const message = `The host cut the result of ${describeCall(call)} short: the server sent ${count(whole.length, 'character')} and the model got ${kept === 0 ? 'none' : `the first ${formatNumber(kept)}`}${mark}${effect}. Raise the host's limit or return less.`;
    return { rule, message };
  }
  const isTail =
    given.length < forms[0]!.length && given.endsWith(forms[0]!.slice(-16)) && CUT_MARK.test(given.slice(0, 80));
  const message = `The host cut the start off the result of ${describeCall(call)}: the server sent ${count(forms[0]!.length, 'character')} and the model got ${formatNumber(given.length)}. Raise the host's limit or return less.`;
  return isTail ? { rule, message } : undefined;
}

function rounded(call: Call, { text, structured }: Final, given: JsonNode | undefined): Finding | undefined {
  const sent = structured ?? jsonIn(text);
  const change = given && sent && hasWideNumber(sent.exact) ? changesBetween(sent, given).find(isRounding) : undefined;
  if (!change) return undefined;
  const message = `${describeRounding(change)} between the MCP server and the model, in the result of ${describeCall(call)}. The host parsed it as a double: return it as a string.`;
  return { rule: 'hops/number-rounded', severity: 'error', message, pointer: change.pointer, place: change.after };
}

function droppedError(call: Call, error: string, { isError, content, node }: ResultStep): Finding | undefined {
  const given = content?.passage.text ?? '';
  if (isError || (isError === undefined && ADMITS_FAILURE.test(given.slice(0, 400)))) return undefined;
  const isTextKept = error.trim() !== '' && given.includes(error.trim().slice(0, 40));
  const flag = call.server!.result!.kind === 'result' ? 'isError' : 'a protocol error';
  const advice =
    isError === false
      ? "Set the result's error flag."
      : 'This format has no error flag, so say in the text that the call failed.';
  return {
    rule: 'hops/error-dropped',
    severity: isError === undefined && isTextKept ? 'note' : 'warning',
    message: `The server answered ${describeCall(call)} with ${flag}, but the host passed it to the model as a success${quoteAtEnd(given)} ${advice}`,
    place: node,
  };
}

/** What a result lost on its way from the server back to the model. */
export function alteredResult(call: Call, outcome: McpResult, step: ResultStep): Finding | undefined {
  const error = errorText(call);
  if (error !== undefined) return droppedError(call, error, step);
  const { content } = step;
  if (outcome.kind !== 'result' || !content || (outcome.text !== '' && content.rawText?.text === outcome.text))
    return undefined;
  if (step.node.hasGap() || outcome.node.hasGap() || LOGGERS_MARK.test(content.rawText?.text ?? '')) return undefined;
  const cut = content.rawText && cutShort(call, outcome, content.rawText.text.trim());
  return cut ? { ...cut, severity: 'warning', place: content } : rounded(call, outcome, content.node);
}
