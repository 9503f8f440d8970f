import type { Format } from '../format';
import { McpReader } from './reader';
import { SamplingReader } from './sampling';

export const mcp: Format = {
  id: 'mcp',
  label: 'MCP',
  traits: { needsResultIds: true },
  open: (emit, host) => new McpReader(emit, new SamplingReader(host)),
};
