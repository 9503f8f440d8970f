import { expect, test } from 'vitest';
import { masked as maskedText } from '../session/sessions';
import { paste } from '../support';
import { candidate, WIRES } from './wires';

const [HEAD, TAIL] = ['Zq8vK2mW', 'p4Xr7TbN'];

const masked = (parts) => maskedText(paste(...parts));

const call = {
  id: 'call_1',
  name: 'login',
  sent: { password: HEAD + TAIL },
  fragments: ['{"pass', `word":"${HEAD}`, `${TAIL}"}`],
};
const partialArgs = (stringValue) =>
  candidate([{ functionCall: { partialArgs: [{ jsonPath: '$.password', stringValue }], willContinue: true } }]);

test.each([
  ...Object.entries(WIRES).flatMap(([id, { stream }]) => (stream ? [{ title: id, parts: stream([call]) }] : [])),
  {
    title: 'partialArgs',
    parts: [
      candidate([{ functionCall: { name: 'login', willContinue: true } }]),
      partialArgs(HEAD),
      partialArgs(TAIL),
      candidate([{ functionCall: {} }], 'STOP'),
    ],
  },
  {
    title: "the AI SDK's span",
    parts: [
      {
        'ai.operationId': 'ai.generateText.doGenerate',
        'ai.response.toolCalls': JSON.stringify([
          { toolCallId: 'a', toolName: 'login', input: JSON.stringify(call.sent) },
        ]),
      },
    ],
  },
  {
    title: 'a request in a LangSmith run',
    parts: [
      { run_type: 'chain', inputs: { model: 'm', messages: [], mcp_servers: [{ authorization_token: HEAD + TAIL }] } },
    ],
  },
  {
    title: 'pretty_print()',
    parts: [
      '========== Ai Message ==========\nTool Calls:\n  login (a)\n Call ID: a\n  Args:',
      `    password: ${HEAD}${TAIL}`,
    ],
  },
  {
    title: 'a Responses request',
    parts: [{ model: 'm', input: 'Go.', tools: [{ type: 'mcp', headers: { 'X-Team': HEAD + TAIL } }] }],
  },
  {
    title: 'an Anthropic request',
    parts: [{ model: 'm', messages: [], mcp_servers: [{ authorization_token: HEAD + TAIL }] }],
  },
  {
    title: 'an Interactions request',
    parts: [{ model: 'gemini-3', input: 'Go.', tools: [{ type: 'mcp_server', headers: { 'X-Team': HEAD + TAIL } }] }],
  },
])('sharing leaves no part of a secret in $title', ({ parts }) => {
  const text = masked(parts);
  expect(text).toContain('MASKED_1');
  expect(text).not.toMatch(new RegExp(`${HEAD}|${TAIL}`));
});
