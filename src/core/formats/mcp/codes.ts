export const RESOURCE_NOT_FOUND = -32002;
export const URL_ELICITATION = -32042;

const MEANINGS = new Map([
  [-32700, 'parse error'],
  [-32600, 'invalid request'],
  [-32601, 'method not found'],
  [-32602, 'invalid params'],
  [-32603, 'internal error'],
  [-32020, 'header mismatch'],
  [-32021, 'missing client capability'],
  [-32022, 'unsupported protocol version'],
  [RESOURCE_NOT_FOUND, 'resource not found'],
  [URL_ELICITATION, 'the user must open a URL first'],
]);

/** Returns text such as " -32602 (invalid params)", to put after the word "error". */
export function describeErrorCode(code: number | undefined): string {
  if (code === undefined) return '';
  return MEANINGS.has(code) ? ` ${code} (${MEANINGS.get(code)})` : ` ${code}`;
}
