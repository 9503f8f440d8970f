import { analyzer } from './analyzer';
import { TOPICS } from './topics';

// Before the first paste, the worker does each kind of work on generated input and discards the answers. This loads the
// code, and makes the JavaScript engine optimise it.

const ROUNDS = 6;
/** Small, because a paste that arrives during a step waits for it. */
const CALLS = 150;
const ROWS = 1000;

const SCHEMA = {
  type: 'object',
  properties: {
    title: { type: 'string', minLength: 1 },
    size: { type: 'number', minimum: 0 },
    state: { enum: ['on', 'off'] },
    owner: { type: 'object', properties: { isActive: { type: 'boolean' } } },
    tags: { type: 'array', items: { type: 'string' } },
  },
  required: ['title'],
};

/** Some rows are invalid, so that Ajv and the explanations run too. */
function rows(length: number): object[] {
  return Array.from({ length }, (_, index) => ({
    title: `Row ${index}`,
    size: index % 50 === 49 ? 'large' : index / 4,
    state: 'on',
    owner: { isActive: true },
    tags: ['a', 'b'],
  }));
}

function chatRequest(): string {
  const messages = rows(CALLS).flatMap((row, index) => {
    const call = { id: `call_${index}`, type: 'function', function: { name: 'save', arguments: JSON.stringify(row) } };
    return [
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content: JSON.stringify({ saved: index }) },
    ];
  });
  const tools = [{ type: 'function', function: { name: 'save', description: 'Saves a row.', parameters: SCHEMA } }];
  return JSON.stringify({ model: 'local', tools, messages: [{ role: 'user', content: 'Save.' }, ...messages] });
}

const asText = (value: unknown): { cachedText: string } => ({ cachedText: JSON.stringify(value) });

const ERROR_MESSAGE = "jsonschema.exceptions.ValidationError: 'large' is not of type 'number'";

const STEPS: readonly ((round: number) => Promise<unknown>)[] = [
  async () => (await TOPICS.calls()).overview(await analyzer.analyze([{ name: '', text: chatRequest() }])),
  () => analyzer.analyze([{ name: '', text: ERROR_MESSAGE }]),
  async () => (await TOPICS.format()).format(asText(rows(ROWS)), 'pretty', false),
  // The pane keeps its last result, so each round has another value.
  async (round) =>
    (await TOPICS.check()).check({ pane: 'result' }, asText(rows(ROWS + round)), asText({ items: SCHEMA })),
  async () =>
    (await TOPICS.diff()).overview(asText(rows(ROWS)), asText(rows(ROWS + 1).slice(1)), { ignored: [], unordered: [] }),
];

/** Runs until `isIdle` is false. */
export async function warmUp(isIdle: () => boolean): Promise<void> {
  await Promise.all([TOPICS.conversation(), TOPICS.summary()]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const step of STEPS) {
      // Lets a waiting question in.
      await new Promise((resolve) => setTimeout(resolve));
      if (!isIdle()) return;
      await step(round);
    }
  }
}
