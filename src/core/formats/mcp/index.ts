import type { Format } from '../format';
import { McpReader } from './reader';

export const mcp: Format = { id: 'mcp', label: 'MCP', traits: {}, open: (emit) => new McpReader(emit) };
