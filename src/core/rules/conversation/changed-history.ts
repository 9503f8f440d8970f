import { describeSyntaxError } from '../../json/describe-error';
import { decodedContainer } from '../../json/embedded';
import type { Payload } from '../../json/payload';
import { isContainer } from '../../json/value';
import { shorten } from '../../text';
import { describeCall } from '../explain/wording';
import type { Severity } from '../finding';
import { defineRules } from '../rule';

const preview = ({ passage }: Payload): string => shorten(passage.text.slice(0, 400).replace(/\s*\n\s*/g, ' '), 100);

function describeChange(written: Payload, echo: Payload): { severity?: Severity; effect: string } {
  if (echo.syntaxError) {
    const cause = describeSyntaxError(echo.passage.text, echo.syntaxError);
    const effect = `That is not JSON (${cause}), so the host corrupted the history. Servers reject it, or the model copies the mistake. Send the model's text back unchanged, or use json.dumps or JSON.stringify.`;
    return { effect };
  }
  if (echo.node && isContainer(written.node?.value) && decodedContainer(echo.node))
    return { effect: 'The host encoded the text a second time, which corrupts the history. Send it back unchanged.' };
  if (echo.node?.children().length === 0)
    return { severity: 'warning', effect: 'The host lost them, so the model cannot see what it asked for.' };
  return { severity: 'note', effect: 'The host changed them, so the model sees a call that it did not make.' };
}

/** A call from a reply that a later request repeats with other arguments. */
export const changedHistory = defineRules({
  phase: 'conversation',
  rules: { 'conversation/history-changed': { severity: 'error' } },
  *check({ calls }) {
    for (const call of calls) {
      const [written, echo] = [call.arguments, call.model?.changedEcho?.arguments];
      // Hosts must replace arguments that do not parse, because servers reject them.
      if (!echo || !written.node || written.hasGap || echo.hasGap || call.model?.step.kind === 'freeform') continue;
      if (written.node.children().length === 0 && echo.passage.text.trim() === '') continue;
      const { severity, effect } = describeChange(written, echo);
      const message = `The model sent ${preview(written)} to ${describeCall(call)}, but a later request repeats the arguments as ${preview(echo) || 'an empty string'}. ${effect}`;
      yield { rule: 'conversation/history-changed', severity, message, call, place: echo };
    }
  },
});
