/** For a server that reports a call that it could not parse, and does not show the call. */
export const UNPARSED_CALL = {
  problem: "The server's tool parser could not parse the call that the model wrote, so it never ran",
  advice:
    'Retry. If it repeats, raise the token limit, and on your own server check that the parser matches the model.',
} as const;
