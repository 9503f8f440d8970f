/** How JSON, and text that is mostly JSON, is coloured. The editor and the plain view share these. */
export const TOKEN_PATTERNS = {
  key: /"[^"\\\n]*(?:\\.[^"\\\n]*)*"(?=\s*:)/,
  string: /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/,
  number: /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?\b/,
  keyword: /(?:true|false|null|True|False|None)\b/,
  word: /\w+/,
};
