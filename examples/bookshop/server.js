// A stdio MCP server for a bookshop. It has one bug, which the tutorial finds.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const PRICES = { Dune: '12.50', Emma: '8.00' };
const server = new McpServer({ name: 'bookshop', version: '1.0.0' });

server.registerTool(
  'get_price',
  {
    description: 'Get the price of a book in euros.',
    inputSchema: { title: z.string() },
    outputSchema: { price: z.number() },
  },
  ({ title }) => {
    const result = { price: PRICES[title] };
    return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
  },
);

server.registerTool(
  'order_book',
  {
    description: 'Order one copy of a book.',
    inputSchema: { title: z.string(), binding: z.enum(['hardcover', 'paperback']) },
  },
  ({ title, binding }) => ({ content: [{ type: 'text', text: `Ordered ${title} as a ${binding}.` }] }),
);

await server.connect(new StdioServerTransport());
