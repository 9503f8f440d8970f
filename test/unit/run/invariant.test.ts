import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chat, object, reportOf } from '../support';

/** Few distinct values, so that conversations often share a prompt, call ids and arguments. */
const conversation = fc.record({
  prompt: fc.constantFrom('Go.', 'Tide?'),
  type: fc.constantFrom('string', 'integer'),
  turns: fc.array(
    fc.record({
      arguments: fc.constantFrom('{"port":"Brest"}', '{"port":7}', '{"port":"Br', '{}'),
      isAnswered: fc.constantFrom(true, true, true, false),
    }),
    { maxLength: 3 },
  ),
});

const toolsOf = ({ type }) => [chat.tool('tide', object({ port: { type } }, { required: ['port'] }))];
const callOf = (turn, index) => chat.assistant(chat.call(`call_${index}`, 'tide', turn.arguments));
const done = { role: 'assistant', content: 'Done.' };

function historyOf({ prompt, turns }, length = turns.length) {
  const answer = (turn, index) => (turn.isAnswered ? chat.result(`call_${index}`, 'ok') : chat.user('Well?'));
  return [
    chat.user(prompt),
    ...turns.slice(0, length).flatMap((turn, index) => [callOf(turn, index), answer(turn, index)]),
  ];
}

function exchangesOf(one) {
  return [...one.turns, undefined].map((turn, index) => ({
    request: chat.request(toolsOf(one), historyOf(one, index)),
    response: turn ? chat.response(callOf(turn, index)) : chat.response(done, 'stop'),
  }));
}

/** Each layout writes one conversation as lines. `key` differs for each conversation. */
const LAYOUTS = {
  'dataset rows': (one) => [{ messages: [...historyOf(one), done], tools: toolsOf(one) }],
  'records with a request and its response': exchangesOf,
  'lines with a session id': (one, key) =>
    exchangesOf(one).flatMap(({ request, response }) => [request, response].map((body) => ({ session_id: key, body }))),
  'lines with a request id': (one, key) =>
    exchangesOf(one).flatMap(({ request, response }, index) =>
      [request, response].map((body) => ({ request_id: `${key}-${index}`, body })),
    ),
};

/** Keeps the order of each conversation's own lines. */
function interleave(lists, choices) {
  const rest = lists.map((list) => [...list]);
  return lists.flat().map((_, step) => {
    const open = rest.filter((list) => list.length > 0);
    return open[choices[step % choices.length] % open.length].shift();
  });
}

const sorted = (texts) => texts.toSorted((a, b) => a.localeCompare(b));

function resultsByConversation({ conversations, calls, findings }) {
  return conversations.map((_, index) =>
    JSON.stringify({
      calls: calls.filter((call) => call.conversation === index).map((call) => ({ ...call, conversation: undefined })),
      findings: findings
        .filter((finding) => finding.conversation === index)
        .map(({ rule, severity, message, pointer }) => ({ rule, severity, message, pointer })),
    }),
  );
}

test.each(Object.keys(LAYOUTS))('a conversation has the same results alone and among others, as %s', async (layout) => {
  const conversations = fc.array(conversation, { minLength: 2, maxLength: 5 });
  const choices = fc.array(fc.nat(10), { minLength: 1, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(conversations, choices, async (all, order) => {
      const lists = all.map((one, index) => LAYOUTS[layout](one, `c${index}`));
      const alone = await Promise.all(lists.map(async (lines) => resultsByConversation(await reportOf(...lines))));
      const together = resultsByConversation(await reportOf(...interleave(lists, order)));
      expect(sorted(together)).toEqual(sorted(alone.flat()));
    }),
    { seed: 13, numRuns: 120 },
  );
});
