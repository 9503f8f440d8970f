import type { WriteTools } from '../writable-tool';

/** `strict` is always written, since leaving it out does not turn it off here. */
export const writeResponsesTools: WriteTools = (definitions) => ({
  tools: definitions.map(({ name, description, input, strict }) => ({
    type: 'function',
    name,
    description,
    strict,
    parameters: input,
  })),
});
