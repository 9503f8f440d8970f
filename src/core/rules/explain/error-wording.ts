const ERROR_OPENINGS = [
  // "TypeError: …", "Input validation error: …", "MCP error -32602", but not "No error: …" or "Mean error: 1.5".
  /(?!(?:no|last|fixed|found) )(?:\w{1,30} ){0,2}[\w.]{0,60}(?:error|exception)(?:["']?\s?[:>\]](?!\s?(?:null|none|false|""|\[\]|0|\d+\.\d))| -?\d+\b(?! [a-z])|\(["'])/,
  /(?:an? (?:\w+ )?)?(?:error|exception) (?:occurred|while|during|executing|(?!handling)\w+ing\b.{0,80}:)/,
  /traceback \(most|failed to|fatal: |permission denied|\d+ validation errors?(?: for |:)|E[A-Z]{4,11}: [a-z ]+, /,
  /invalid (?:arg|param|input)|unknown (?:tool|function)|tool \S+ not found|(?:tool|command|request)(?: \S+)? (?:failed|timed out)\b/,
  /["'](?:(?:ok|success)["']:\s*false|status["']:\s*["'](?:error|failed))/,
];
const ERROR_OPENING = new RegExp(`^[^\\w#]{0,4}(?:${ERROR_OPENINGS.map(({ source }) => source).join('|')})`, 'i');
const NO_SUCH_TOOL =
  /\b(?:unknown|no such|invalid|unavailable|unrecogni[sz]ed) (?:tool|function)\b|\b(?:tool|function)\b.{0,140}\b(?:not found|does not exist|not available|not registered)|not a valid tool/i;

/** Whether a result's text starts like an error report. */
export function looksLikeError(text: string): boolean {
  return ERROR_OPENING.test(text.slice(0, 160));
}

export function reportsUnknownTool(text: string | undefined): boolean {
  return text !== undefined && NO_SUCH_TOOL.test(text.slice(0, 400));
}
