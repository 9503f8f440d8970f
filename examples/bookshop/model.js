// A mock of the Chat Completions API. Like a real model, it knows only what the request tells it.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

function call(name, args) {
  const id = `call_${randomUUID().slice(0, 8)}`;
  return { content: null, tool_calls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(args) } }] };
}

function reply({ messages, tools }) {
  const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  if (results.length === 0) return call('get_price', { title: 'Dune' });
  if (results.length === 1) {
    const { binding } = tools.find((tool) => tool.function.name === 'order_book').function.parameters.properties;
    return call('order_book', { title: 'Dune', binding: binding.enum ? 'paperback' : 'softcover' });
  }
  if (results.some((text) => text.includes('error'))) return { content: 'Sorry, something went wrong.' };
  return { content: `Dune costs ${JSON.parse(results[0]).price.toFixed(2)} euros. I ordered the paperback.` };
}

const server = createServer(async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const body = await json(request);
  const message = { role: 'assistant', ...reply(body) };
  const choices = [{ index: 0, message, finish_reason: message.tool_calls ? 'tool_calls' : 'stop' }];
  response.setHeader('content-type', 'application/json');
  response.end(
    JSON.stringify({ id: `chatcmpl-${randomUUID()}`, object: 'chat.completion', model: body.model, choices }),
  );
});
server.listen(4710, '127.0.0.1', () => console.log('The mock model is at http://127.0.0.1:4710/v1'));
