import type { WriteTools } from '../writable-tool';

/** `strict` is always written, because in this API it is not off by default. */
export const writeResponsesTools: WriteTools = (definitions) => ({
  tools: definitions.map(({ name, description, input, strict }) => ({
    type: 'function',
    name,
    description,
    strict,
    parameters: input,
  })),
});
