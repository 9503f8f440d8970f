import type { McpResult } from '../../formats/mcp/mcp-events';
import { jsonIn } from '../../json/embedded';
import { hasWideNumber, stringify } from '../../json/exact';
import type { Call } from '../../run/run';
import { count, formatNumber, quote } from '../../text';
import { describeCall } from '../explain/wording';
import { defineRules } from '../rule';
import { changesBetween, describeRounding, isRounding } from './changes';

const CUT_MARKER = /truncat|omitted|elided|\bcut\b|\bmore\b|\.\.\.|…/i;
/** LiteLLM and Node shorten what they print, not what they send. */
const LOGGER_MARKER = /litellm_truncated|\d more characters/;
/** The text of a value that a host read from the wrong field, did not await or did not serialise. */
const PLACEHOLDER = /^(?:\[object \w+\]|undefined|None|null|\{\}|<coroutine object .*>)$/;
const ADVICE = "Raise the host's limit or return less.";

/** How many characters of `sent` were kept, if `given` is its start, alone or followed by a marker of the cut. */
function keptLength(sent: string, given: string): number | undefined {
  let kept = 0;
  while (kept < sent.length && sent[kept] === given[kept]) kept++;
  if (kept === sent.length) return undefined;
  if (kept === given.length) return kept;
  const hasMarker = kept >= 16 && CUT_MARKER.test(given.slice(kept - 3, kept + 80));
  return hasMarker && given.length < sent.length + 80 ? kept : undefined;
}

function describeCut(call: Call, result: Extract<McpResult, { kind: 'result' }>, given: string): string | undefined {
  const { structured, node } = result;
  const text = result.text.trim();
  if (PLACEHOLDER.test(given) && given !== text && (given[0] === '[' || text !== ''))
    return `The model was given ${quote(given)} for the result of ${describeCall(call)}. Await the result, and pass on its text or JSON.stringify of it.`;
  if (given === '' && text === '' && !structured) return undefined;
  // A host may pass on the text, the structured value, the blocks or the complete result.
  const forms = [
    text,
    ...[structured, node.get('content'), node].flatMap((part) => (part ? stringify(part.exact) : [])),
  ];
  if (forms.some((form) => form !== '' && given.includes(form))) return undefined;
  for (const sent of forms) {
    const kept = keptLength(sent, given);
    if (kept === undefined) continue;
    const effect = /^[{[]/.test(sent) && kept > 0 ? ', which leaves broken JSON' : '';
    const marker = kept < given.length ? `, then ${quote(given.slice(kept).trim(), 40)}` : '';
    return `The host cut the result of ${describeCall(call)} short: the server sent ${count(sent.length, 'character')} and the model got ${kept === 0 ? 'none' : `the first ${formatNumber(kept)}`}${marker}${effect}. ${ADVICE}`;
  }
  if (given.length >= text.length || !given.endsWith(text.slice(-16)) || !CUT_MARKER.test(given.slice(0, 80)))
    return undefined;
  return `The host cut the start off the result of ${describeCall(call)}: the server sent ${count(text.length, 'character')} and the model got ${formatNumber(given.length)}. ${ADVICE}`;
}

/** What a successful result lost between the server and the model. */
export const resultContent = defineRules({
  phase: 'hop',
  needs: 'mcp',
  rules: { 'hops/result-cut': { severity: 'warning' }, 'hops/number-rounded': { severity: 'error' } },
  *check({ calls }) {
    for (const call of calls) {
      const result = call.server?.result;
      const step = call.model?.result;
      if (result?.kind !== 'result' || result.isError || !step?.content) continue;
      const { content } = step;
      const given = content.rawText?.text;
      if (result.text !== '' && given === result.text) continue;
      if (step.node.hasGap() || result.node.hasGap() || LOGGER_MARKER.test(given ?? '')) continue;
      const cut = given !== undefined && describeCut(call, result, given.trim());
      if (cut) {
        yield { rule: 'hops/result-cut', message: cut, call, part: 'result', place: content };
        continue;
      }
      const sent = result.structured ?? jsonIn(result.text);
      const change = sent && hasWideNumber(sent.exact) && changesBetween(sent, content.node).find(isRounding);
      if (!change) continue;
      const message = `${describeRounding(change)} between the MCP server and the model, in the result of ${describeCall(call)}. The host parsed it as a double: return it as a string.`;
      yield {
        rule: 'hops/number-rounded',
        message,
        call,
        part: 'result',
        pointer: change.pointer,
        place: change.after,
      };
    }
  },
});
