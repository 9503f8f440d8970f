// Inputs that grow in two directions at once, so that work for each pair of items shows as quadratic time.
import { lines, randomFrom, request } from './inputs.mjs';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

function namesFor(amount) {
  const { below } = randomFrom(1);
  const word = () => Array.from({ length: 5 + below(3) }, () => LETTERS[below(LETTERS.length)]).join('');
  return Array.from({ length: amount }, () => `${word()}_${word()}`);
}

/** Names that share a long prefix and differ only in a number. */
const numbered = (amount) => Array.from({ length: amount }, (_, index) => `warehouse_item_${index}`);
const misspell = (name) => name.slice(0, 2) + name.slice(3);
const tool = (name, properties = {}) => ({
  type: 'function',
  function: { name, description: `Runs ${name}.`, parameters: { type: 'object', properties } },
});

function withCalls(tools, calls) {
  const turns = calls.flatMap(([name, value], index) => {
    const call = { id: `call_${index}`, type: 'function', function: { name, arguments: JSON.stringify(value) } };
    return [
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content: 'Done.' },
    ];
  });
  return lines([request(tools, turns)]);
}

function nearMissItems(names) {
  const tools = [tool('pick', { items: { type: 'array', items: { type: 'string', enum: names } } })];
  return withCalls(tools, [['pick', { items: names.map(misspell) }]]);
}

function failingCalls(names) {
  const calls = names.map((name) => ['pick', { item: misspell(name) }]);
  return withCalls([tool('pick', { item: { type: 'string', enum: names } })], calls);
}

function unknownNames(names) {
  const calls = names.map((name, index) => [index % 2 ? misspell(name) : `lookup_${name.toUpperCase()}_now`, {}]);
  return withCalls(
    names.map((name) => tool(name)),
    calls,
  );
}

/** Each function takes the number of names. */
export const PAIRED_SHAPES = {
  'Near-miss items against a large enum': (amount) => nearMissItems(namesFor(amount)),
  'The same, with numbered values': (amount) => nearMissItems(numbered(amount)),
  'Failing calls against a large enum': (amount) => failingCalls(namesFor(amount)),
  'Unknown names against many tools': (amount) => unknownNames(namesFor(amount)),
  'The same, with numbered tools': (amount) => unknownNames(numbered(amount)),
};
