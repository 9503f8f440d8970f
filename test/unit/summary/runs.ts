import { chat, object } from '../support';

const schema = object(
  { status: { enum: ['open', 'shipped'] }, id: {}, tags: { items: { type: 'string' } } },
  { required: ['status', 'id'] },
);

/** One record of a log: a request and its reply. Without `sent`, the reply has no call. */
export function record({ sent, name = 'find', model = 'small', prompt = 'Go.', stop, ...fields }) {
  const message =
    sent === undefined ? { role: 'assistant', content: 'No.' } : chat.assistant(chat.call('call_0', name, sent));
  return {
    ...fields,
    request: chat.request([chat.tool('find', schema)], [chat.user(prompt)], { model }),
    response: {
      ...chat.response(message, stop ?? (sent === undefined ? 'stop' : 'tool_calls')),
      usage: { prompt_tokens: 100, completion_tokens: 7 },
    },
  };
}

export const status = (value) => ({ status: value, id: 1 });

/** A dataset row whose one call has this result. */
export const answered = (result) => ({
  messages: [chat.user('Book.'), chat.assistant(chat.call('call_0', 'book', {})), chat.result('call_0', result)],
});

export const FLAKY = [
  record({ team: 'red', sent: status('open') }),
  record({ team: 'red', sent: status('Shipped') }),
  record({ team: 'red', sent: status('SHIPPED'), model: 'large' }),
  record({ team: 'blue', sent: status('Shipped') }),
  record({ team: 'blue', sent: '{"status":"op', stop: 'length' }),
  record({ team: 'blue' }),
  answered('Error: no seats'),
  answered('Booked.'),
];
