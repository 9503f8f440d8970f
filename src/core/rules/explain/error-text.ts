import type { Call } from '../../run/run';

const ERROR_OPENING =
  /^\W{0,4}(?:(?:\w{1,30} ){0,2}\w{0,30}(?:error|exception)(?:"?\s?:(?!\s?(?:null|false|""|\[\]|0))| executing| -?\d)|traceback \(most|failed to|invalid (?:arg|param|input)|unknown (?:tool|function))/i;
const FAILED_STATUS = /^\{\s*["'](?:(?:ok|success)["']:\s*false|status["']:\s*["'](?:error|failed))/i;
const NO_SUCH_TOOL =
  /\b(?:unknown|no such|invalid|unavailable|unrecogni[sz]ed) (?:tool|function)\b|\b(?:tool|function)\b.{0,140}\b(?:not found|does not exist|not available|not registered)|not a valid tool/i;

/** Whether a result's text starts like an error report. Some formats have no error flag. */
export function looksLikeError(text: string): boolean {
  const opening = text.slice(0, 120);
  return ERROR_OPENING.test(opening) || FAILED_STATUS.test(opening);
}

/** The error text of a failed call, from the server's result or else from the result that the model was given. */
export function errorText({ server, model }: Call): string | undefined {
  const result = server?.result;
  if (result?.kind === 'protocol-error' || (result?.kind === 'result' && result.isError)) return result.text;
  if (result) return undefined;
  const { isError, content } = model?.result ?? {};
  if (isError) return content?.passage.text ?? '';
  // `passage` is not used here, because locating an inline value is too slow to do for every call.
  const text = content?.rawText?.text ?? content?.node?.string('error')?.replace(/^/, 'Error: ');
  return text !== undefined && looksLikeError(text) ? text : undefined;
}

export function reportsUnknownTool(text: string | undefined): boolean {
  return text !== undefined && NO_SUCH_TOOL.test(text.slice(0, 400));
}
