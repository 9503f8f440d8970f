// Generated inputs. A seed changes names and schemas too, so that no cache carries from one timing to the next.

const WORDS = 'invoice harbour route ticket cargo window refund draft ledger pilot berth tide 経費 quota'.split(' ');
const LATIN_WORDS = WORDS.filter((word) => /^\w+$/.test(word));
const STATUSES = ['open', 'pending', 'closed'];
const ERROR_EVERY = 50;

export function randomFrom(seed) {
  let state = seed * 7919 + 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const words = (amount, from = LATIN_WORDS) =>
    Array.from({ length: amount }, () => from[below(from.length)]).join(' ');
  return { below, words };
}

export function toolsFor(seed, amount) {
  const { words } = randomFrom(seed);
  return Array.from({ length: amount }, (_, index) => ({
    type: 'function',
    function: {
      name: `search_${seed}_${index}`,
      description: words(20),
      parameters: {
        type: 'object',
        properties: {
          query: { type: 'string', description: words(8), minLength: 1 },
          status: { type: 'string', enum: STATUSES },
          limit: { type: 'integer', minimum: 1, maximum: 1000 * seed + index + 100 },
          tags: { type: 'array', items: { type: 'string' }, maxItems: 10 },
          range: {
            type: 'object',
            properties: { from: { type: 'number' }, to: { type: 'number' } },
            required: ['from', 'to'],
          },
        },
        required: ['query', 'status'],
        additionalProperties: false,
      },
    },
  }));
}

/** One call in fifty sends its limit as a string. */
export function argumentsFor(index, { below, words }) {
  const limit = 1 + below(99);
  return {
    query: words(12),
    status: STATUSES[below(3)],
    limit: index % ERROR_EVERY === ERROR_EVERY - 1 ? String(limit) : limit,
    tags: words(4).split(' '),
    range: { from: below(1000) / 4, to: 250 + below(1000) },
  };
}

function turnsFor(tools, amount, random, firstIndex = 0) {
  return Array.from({ length: amount }, (_, offset) => {
    const index = firstIndex + offset;
    const id = `call_${index}_${random.below(1e9)}`;
    const { name } = tools[index % tools.length].function;
    const sent = JSON.stringify(argumentsFor(index, random));
    const rows = Array.from({ length: 4 }, () => ({ id: random.below(1e6), title: random.words(9), open: true }));
    return [
      { role: 'assistant', content: null, tool_calls: [{ id, type: 'function', function: { name, arguments: sent } }] },
      { role: 'tool', tool_call_id: id, content: JSON.stringify({ rows }) },
    ];
  }).flat();
}

export const request = (tools, turns) => ({
  model: 'local',
  tools,
  messages: [{ role: 'user', content: 'Go.' }, ...turns],
});
export const lines = (documents) => documents.map((document) => JSON.stringify(document)).join('\n');

export function chatRun(seed, calls, toolCount = 100) {
  const tools = toolsFor(seed, toolCount);
  return request(tools, turnsFor(tools, calls, randomFrom(seed)));
}

/** One line of a log of conversations. All use the same 5 tools, and each has 10 calls. */
export function conversationLine(index) {
  const tools = toolsFor(1, 5);
  const turns = turnsFor(tools, 10, randomFrom(index + 1), 10 * index);
  const messages = [{ role: 'user', content: `Handle case ${index}.` }, ...turns];
  return `${JSON.stringify({ model: 'local', tools, messages })}\n`;
}

/** A list of rows and its schema. `errors` of the rows, evenly spread, hold their amount as a string. */
export function table(seed, length, errors = 0) {
  const { below, words } = randomFrom(seed);
  const rows = Array.from({ length }, (_, id) => ({
    id,
    title: words(8),
    status: STATUSES[below(3)],
    amount: below(1e6) / 100,
    owner: { name: words(2), active: below(2) === 0 },
    tags: words(3).split(' '),
  }));
  for (let error = 0; error < errors; error++) rows[Math.floor((error * length) / errors)].amount = 'unknown';
  const properties = {
    id: { type: 'integer' },
    title: { type: 'string', maxLength: 500 + seed },
    status: { enum: STATUSES },
    amount: { type: 'number' },
    owner: { type: 'object', properties: { name: { type: 'string' }, active: { type: 'boolean' } } },
    tags: { type: 'array', items: { type: 'string' } },
  };
  const items = { type: 'object', properties, required: ['id', 'title'] };
  return { value: { rows }, schema: { type: 'object', properties: { rows: { type: 'array', items } } } };
}

/** Two lists that differ near both ends, which defeats trimming what they share at the start and the end. */
export function editedList(seed, length) {
  const before = table(seed, length).value.rows.map(({ id, title, amount }) => ({ id, title, amount }));
  const after = before.with(2, { ...before[2], amount: -1 }).toSpliced(length - 3, 1);
  return [before, after.toSpliced(5, 0, { id: -1, title: 'new', amount: 0 })].map((list) => JSON.stringify(list));
}

/** Two runs that differ in one call near each end. */
export function editedRun(seed, calls) {
  const run = chatRun(seed, calls);
  const messages = run.messages.toSpliced(-6, 2).toSpliced(5, 2);
  return [run, { ...run, messages }].map((one) => JSON.stringify(one));
}

const rpc = (id, body) => ({ jsonrpc: '2.0', id, ...body });

export function mcpLog(seed, calls) {
  const random = randomFrom(seed);
  const outputSchema = { type: 'object', properties: { found: { type: 'string' } }, required: ['found'] };
  const tools = toolsFor(seed, 100).map(({ function: { name, description, parameters } }) => ({
    name,
    description,
    inputSchema: parameters,
    outputSchema,
  }));
  const traffic = Array.from({ length: calls }, (_, index) => {
    const params = { name: tools[index % tools.length].name, arguments: argumentsFor(index, random) };
    const structuredContent = { found: random.words(30, WORDS) };
    const content = [{ type: 'text', text: JSON.stringify(structuredContent) }];
    return [
      rpc(index + 1, { method: 'tools/call', params }),
      rpc(index + 1, { result: { content, structuredContent } }),
    ];
  });
  return lines([rpc(0, { method: 'tools/list' }), rpc(0, { result: { tools } }), ...traffic.flat()]);
}

function hugeResult(seed, rows) {
  const { value, schema } = table(seed, rows);
  const tools = [{ name: 'export_rows', description: 'Rows.', inputSchema: { type: 'object' }, outputSchema: schema }];
  return lines([
    rpc(0, { result: { tools } }),
    rpc(1, { method: 'tools/call', params: { name: 'export_rows', arguments: {} } }),
    rpc(1, { result: { content: [{ type: 'text', text: 'Done.' }], structuredContent: value } }),
  ]);
}

function longStream(seed, calls) {
  const random = randomFrom(seed);
  const tools = toolsFor(seed, 10);
  const event = (delta, finish_reason = null) => {
    const choices = [{ index: 0, delta, finish_reason }];
    return `data: ${JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', model: 'local', choices })}\n\n`;
  };
  const events = Array.from({ length: calls }, (_, index) => {
    const { name } = tools[index % tools.length].function;
    const pieces = JSON.stringify(argumentsFor(index, random)).match(/.{1,6}/g);
    return [
      event({ tool_calls: [{ index, id: `call_${index}`, type: 'function', function: { name, arguments: '' } }] }),
      ...pieces.map((piece) => event({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ].join('');
  });
  return `${JSON.stringify(request(tools, []))}\n${events.join('')}${event({}, 'tool_calls')}data: [DONE]\n`;
}

function repeatedHistory(seed, requests) {
  const { tools, messages } = chatRun(seed, requests, 10);
  return lines(Array.from({ length: requests }, (_, turn) => request(tools, messages.slice(1, 3 + 2 * turn))));
}

function manyTools(seed, requests) {
  const { tools, messages } = chatRun(seed, requests, 1000);
  return lines(Array.from({ length: requests }, (_, turn) => request(tools, messages.slice(1, 3 + 2 * turn))));
}

function python(value) {
  if (Array.isArray(value)) return `[${value.map(python).join(', ')}]`;
  if (typeof value === 'string') return `'${value}'`;
  if (value === null || typeof value !== 'object')
    return { null: 'None', true: 'True', false: 'False' }[value] ?? value;
  const members = Object.entries(value).map(([key, member]) => `'${key}': ${python(member)}`);
  return `{${members.join(', ')}}`;
}

const smallCalls = (size) => JSON.stringify(chatRun(1, Math.round(size / 860)));

/** `make` returns about `size` characters. `makeJson` returns the same run as JSON, for the bare script. */
export const SHAPES = {
  'Many small calls': { make: smallCalls },
  'An MCP log': { make: (size) => mcpLog(1, Math.round(size / 880)) },
  'One huge result': { make: (size) => hugeResult(1, Math.round(size / 190)) },
  'A long stream': { make: (size) => longStream(1, Math.round(size / 6700)) },
  'History in every request': { make: (size) => repeatedHistory(1, Math.round(Math.sqrt(size / 430) - 9)) },
  '1,000 tools': { make: (size) => manyTools(1, Math.round(size / 730_000)) },
  'A Python repr': { make: (size) => python(chatRun(1, Math.round(size / 830))), makeJson: smallCalls },
};
