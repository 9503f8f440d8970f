import type { Call } from '../../run/run';

const ERROR_OPENING =
  /^\W{0,4}(?:(?:\w{1,30} ){0,2}\w{0,30}(?:error|exception)(?:"?\s?:(?!\s?(?:null|false|""|\[\]|0))| executing| -?\d)|traceback \(most|failed to|invalid (?:arg|param|input)|unknown (?:tool|function))/i;
const FAILED_STATUS = /^\{\s*["'](?:(?:ok|success)["']:\s*false|status["']:\s*["'](?:error|failed))/i;
const NO_SUCH_TOOL =
  /\b(?:unknown|no such|invalid|unavailable|unrecogni[sz]ed) (?:tool|function)\b|\b(?:tool|function)\b.{0,140}\b(?:not found|does not exist|not available|not registered)|not a valid tool/i;

/** Whether a result's text opens the way error reports do. Some wires have no other way to say it. */
export function looksLikeError(text: string): boolean {
  const opening = text.slice(0, 120);
  return ERROR_OPENING.test(opening) || FAILED_STATUS.test(opening);
}

/** The text of the error that a call ended in, as the server or else the host reported it. */
export function errorText({ server, model }: Call): string | undefined {
  const outcome = server?.result;
  if (outcome)
    return outcome.kind === 'protocol-error' || (outcome.kind === 'result' && outcome.isError)
      ? outcome.text
      : undefined;
  const { isError, content } = model?.result ?? {};
  if (isError) return content?.passage.text ?? '';
  // The text of an inline value must be located first, which costs too much to do for every call.
  const text = content?.rawText?.text ?? content?.node?.string('error')?.replace(/^/, 'Error: ');
  return text !== undefined && looksLikeError(text) ? text : undefined;
}

export function reportsUnknownTool(text: string | undefined): boolean {
  return text !== undefined && NO_SUCH_TOOL.test(text.slice(0, 400));
}
