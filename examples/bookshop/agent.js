// An agent that gives an MCP server's tools to a model. It has one bug, which the tutorial finds.
// Usage: node agent.js BASE_URL SERVER_COMMAND...
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import OpenAI from 'openai';

const [baseURL, command, ...args] = process.argv.slice(2);
const openai = new OpenAI({ baseURL, apiKey: 'the-mock-model-needs-no-key' });
const mcp = new Client({ name: 'bookshop-agent', version: '1.0.0' });
await mcp.connect(new StdioClientTransport({ command, args }));

function toParameters({ properties, required }) {
  const types = Object.entries(properties).map(([name, schema]) => [name, { type: schema.type }]);
  return { type: 'object', properties: Object.fromEntries(types), required };
}

const tools = (await mcp.listTools()).tools.map(({ name, description, inputSchema }) => ({
  type: 'function',
  function: { name, description, parameters: toParameters(inputSchema) },
}));
const messages = [{ role: 'user', content: 'How much is Dune? Order it as a softcover.' }];

for (;;) {
  const { choices } = await openai.chat.completions.create({ model: 'mock-model', messages, tools });
  const { message } = choices[0];
  messages.push(message);
  if (!message.tool_calls) break;
  for (const { id, function: call } of message.tool_calls) {
    const result = await mcp.callTool({ name: call.name, arguments: JSON.parse(call.arguments) });
    messages.push({ role: 'tool', tool_call_id: id, content: result.content[0].text });
  }
}

console.log(messages.at(-1).content);
await mcp.close();
