import { chat, object } from '../support';

const TOOLS = [
  chat.tool('get_order', object({ order: { type: 'string' } })),
  chat.tool('refund', object({ order: { type: 'string' }, amount: { type: 'number', description: 'In dollars.' } })),
];

/** Turn `n` of a support run. Call 42 refunds 1950, which the result of call 14 gives in cents. */
export function supportTurn(n) {
  const id = `call_${n}`;
  const isRefund = n === 42;
  const sent = isRefund ? { order: 'A-14', amount: 1950 } : { order: `A-${n}` };
  const order = n === 14 ? { total: 1950, note: 'amounts are in cents' } : { total: 19500 + n, status: 'shipped' };
  const message = chat.assistant(chat.call(id, isRefund ? 'refund' : 'get_order', sent));
  return {
    message: { ...message, content: isRefund ? 'That order was damaged, so I refund it.' : `Next is order ${n}.` },
    result: chat.result(id, JSON.stringify(isRefund ? { refunded: true } : order)),
  };
}

const START = [{ role: 'system', content: 'You work in a shop.' }, chat.user('Refund each damaged order.')];

/** A proxy's log, in which each request repeats the complete history. */
export function supportLog(turns) {
  const history = [...START];
  return Array.from({ length: turns }, (_, index) => {
    const { message, result } = supportTurn(index + 1);
    const usage = {
      prompt_tokens: 1000 + 50 * index,
      completion_tokens: 38,
      prompt_tokens_details: { cached_tokens: 40 * index },
    };
    const request = chat.request(TOOLS, [...history]);
    history.push(message, result);
    return {
      request,
      response: { ...chat.response(message), model: 'shop-1', usage },
      latency_ms: 400 + (index % 7) * 150,
    };
  });
}

/** One request with all turns. */
export function supportHistory(turns) {
  const messages = Array.from({ length: turns }, (_, index) => Object.values(supportTurn(index + 1)));
  return chat.request(TOOLS, [...START, ...messages.flat()]);
}

export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
