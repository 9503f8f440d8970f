import type { ToolWriter } from '../writable-tool';

export const geminiWriter = (field: 'parameters' | 'parametersJsonSchema'): ToolWriter => ({
  format: 'gemini',
  writeTool: ({ name, description, input }) => ({ name, description, [field]: input }),
  wrap: (functionDeclarations) => ({ tools: [{ functionDeclarations }] }),
});
