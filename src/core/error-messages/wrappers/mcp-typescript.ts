import { defineReader } from '../patterns';

export const mcpTypeScript = defineReader(
  'MCP TypeScript SDK',
  ['MCP error -', 'has an output schema'],
  [
    [/Invalid arguments for tool (\S{1,200}):/g, ([, tool]) => ({ tool, subject: 'arguments' })],
    [/Invalid structured content for tool (\S{1,200}):/g, ([, tool]) => ({ tool, subject: 'output' })],
    [/Structured content does not match the tool's output schema:/g, () => ({ subject: 'output' })],
    [/MCP error -\d+: Tool (\S{1,200}) not found/g, ([, tool]) => ({ tool, fault: { kind: 'unknown-tool' } })],
    [
      /Tool (\S{1,200}) has an output schema but (?:no|did not return) structured content/g,
      ([, tool]) => ({ tool, subject: 'output', fault: { kind: 'no-structured-content' } }),
    ],
    [/at deserializeMessage \(/g, () => ({ subject: 'stdout', isAfterFault: true })],
  ],
);
