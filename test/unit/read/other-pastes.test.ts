import { expect, test } from 'vitest';
import { readSchemaSlot, SCHEMA_SLOTS } from '../../../src/core/panes/schema-slot';
import { describeSource } from '../../../src/core/rules/describe-source';
import { readRun } from '../../../src/core/run';
import { chat, object, reportOf, rpc } from '../support';

const TOOLS = [chat.tool('book', object({ seats: { type: 'integer' }, row: { type: 'string' } }))];
const SENT = '{"seats": "two", "row": "A}"}';
const runOf = (text) => readRun([{ name: 'paste', text }]);

test.each([
  { printer: 'Go', text: `{Role:assistant ToolCalls:[{ID:c1 Type:function Function:{Name:book Arguments:${SENT}}}]}` },
  { printer: 'Go, with the name last', text: `{ID:c1 Function:{Arguments:${SENT} Name:book} Type:function}` },
  { printer: 'a Java record', text: `toolCalls=[ToolCall[id=c1, type=function, name=book, arguments=${SENT}]]` },
  { printer: 'LangChain4j', text: `[ToolExecutionRequest { id = "c1", name = "book", arguments = "${SENT}" }]` },
  { printer: 'a C# record', text: `ToolCall { Id = c1, FunctionName = book, FunctionArguments = ${SENT} }` },
  {
    printer: 'Rust',
    text: `Some([ToolCall { id: "c1", r#type: Function, function: FunctionCall { name: "book", arguments: ${JSON.stringify(SENT)} } }])`,
  },
  {
    printer: 'Rust, with serde_json',
    text: 'ToolCall { id: "c1", function: ToolFunction { name: "book", arguments: Object {"seats": String("two"), "row": String("A}")} } }',
  },
])('checks a call printed by $printer', async ({ text }) => {
  const { calls, findings } = await reportOf(TOOLS, text);
  expect(calls).toMatchObject([{ id: 'c1', tool: 'book', verdict: 'invalid' }]);
  expect(findings).toMatchObject([{ rule: 'arguments/type', pointer: '/seats' }]);
});

test.each(['{Name:book Arguments:map[row:A seats:2]}', 'CallToolRequest[name=book, arguments={seats=2, row=A}]'])(
  'shows a map with no types, and does not check it: %s',
  async (text) => {
    expect(await reportOf(TOOLS, text)).toMatchObject({
      calls: [{ tool: 'book', verdict: 'unchecked' }],
      findings: [],
    });
    expect(runOf(text).calls[0].arguments.passage.text).toContain('seats');
  },
);

test.each([
  { sent: { param: { name: 'book' } }, says: 'has param where MCP reads params' },
  { sent: { params: { tool_name: 'book' } }, says: 'has tool_name where MCP reads name' },
  { sent: { params: { name: 'book', arguements: {} } }, says: 'has arguements where MCP reads arguments' },
])('names the near miss: $says', async ({ sent, says }) => {
  const { findings } = await reportOf({ ...rpc.request(1, 'tools/call'), ...sent });
  expect(findings[0]).toMatchObject({ rule: 'mcp/call-params', message: expect.stringContaining(says) });
});

test.each([
  { fields: { content: [{ type: 'function', id: 'c1', name: 'book', input: {} }] }, at: '/content/0' },
  { fields: { content: null, tool_call: chat.call('c1', 'book', {}) }, at: '/tool_call' },
])('names a call that is at $at', async ({ fields, at }) => {
  const { findings } = await reportOf([chat.user('Go.'), { role: 'assistant', ...fields }, chat.result('c1', 'Done.')]);
  expect(findings[0].message).toContain(`The call of book (c1) is at ${at} `);
});

test.each([
  { text: 'const Booking = z.object({\n  seats: z.number(),\n});', line: 'z.toJSONSchema(Booking,' },
  {
    text: 'class Seat(BaseModel):\n    row: str\n\nclass Booking(BaseModel):\n    seat: Seat = Field(title="Seat")',
    line: 'Booking.model_json_schema()',
  },
  { text: 'export interface Booking {\n  seats: number;\n}', line: '--type Booking' },
])('gives $line for a definition in code', ({ text, line }) => {
  expect(describeSource(runOf(text).sources[0])).toContain(line);
  expect(readSchemaSlot(text, SCHEMA_SLOTS.arguments[0]).error.reason).toContain(line);
});

test("recognises an SDK's log that has no response body", async () => {
  const log = 'INFO:httpx:HTTP Request: POST https://api.example/v1/chat/completions "HTTP/1.1 200 OK"';
  const request = chat.request(TOOLS);
  expect(describeSource(runOf(log).sources[0])).toContain('no response bodies');
  expect((await reportOf(request, log)).findings).toMatchObject([{ rule: 'source/no-payloads' }]);
  const reply = chat.response(chat.assistant(chat.call('c1', 'book', {})));
  expect((await reportOf(request, log, reply)).findings).toEqual([]);
});

test('arguments that lack their last brace are not called cut off', async () => {
  const { findings } = await reportOf(chat.assistant(chat.call('c1', 'book', '{"seat": {"row": "A"}')));
  expect(findings).toMatchObject([{ message: expect.stringContaining('left out a closing bracket') }]);
});

test.each(['', '\n10:00:02 INFO Request done.'])('a missing brace before %j is not called cut off', async (rest) => {
  const { findings } = await reportOf(`10:00:01 INFO ${JSON.stringify(chat.request(TOOLS)).slice(0, -1)}${rest}`);
  expect(findings).toMatchObject([{ message: expect.stringContaining('is not closed') }]);
});
