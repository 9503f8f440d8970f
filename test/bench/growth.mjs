import { writeFileSync } from 'node:fs';
import * as inputs from './feature-inputs.mjs';
import { megabytes, ms, printHead, printRow, ratio, sideBySide } from './figures.mjs';
import { PAIRED_SHAPES } from './name-inputs.mjs';
import { COMMAND, inNode, SCRATCH, sized } from './node.mjs';

const ROUNDS = Number(process.env.BENCH_SIZE ?? 1) < 1 ? 1 : 3;
const [CHECK, DIFF] = [
  [COMMAND, 'check'],
  [COMMAND, 'diff'],
];
const pair = (make) => (amount) => [make(amount, 1), make(amount, 2)];

/** The name, Node's arguments, a function that returns one or two texts, and the smaller number of items. */
const PAIRED = Object.entries(PAIRED_SHAPES).map(([name, make]) => [name, [...CHECK, '--json'], make, 2000]);
const FEATURES = [
  ['Summary, with a fault for each conversation', [...CHECK, '--group-by', 'run'], inputs.distinctFaults, 400],
  ['Conversation view and its search', ['test/bench/transcript.mjs'], inputs.longConversation, 2000],
  ['Error messages', CHECK, inputs.errorMessages, 100],
  ['Raw text', CHECK, inputs.rawText, 2000],
  ['Masking', [...CHECK, '--format', 'junit'], inputs.withSecrets, 400],
  ['HTML report', [...CHECK, '--format', 'html'], inputs.conversations, 200],
  ['Diff of many conversations', DIFF, pair(inputs.conversations), 200],
  ['Diff of changed tools', DIFF, pair(inputs.changedTools), 200],
];

function writeInputs(name, texts) {
  return [texts].flat().map((text, index) => {
    const path = `${SCRATCH}/${name}-${index}.txt`;
    writeFileSync(path, text);
    return path;
  });
}

async function measure(name, args, make, amount) {
  const sides = [2, sized(amount), 10 * sized(amount)].map((items) => {
    const paths = writeInputs(`growth-${items}`, make(items));
    return () => inNode(...args, ...paths);
  });
  const [start, small, large] = await sideBySide(ROUNDS, ...sides);
  const costs = [small, large].map(({ cpu, memory }) => `${ms(cpu)}, ${megabytes(memory)}`);
  // The cost of starting would hide a growth that is too fast.
  const growth = [ratio(large.cpu - start.cpu, small.cpu - start.cpu, 12), ratio(large.memory, small.memory, 12)];
  printRow(name, sized(amount).toLocaleString('en-US'), ...costs, growth.join(', '));
}

const partsOf = (prefix, rows) => rows.map((row) => [`${prefix}: ${row[0]}`, () => measure(...row)]);

export const heading = () =>
  printHead('Ten times the input', 'Work', 'Items', 'CPU time, memory', 'Ten times the items', 'Growth (≤ 12×)');
export const parts = Object.fromEntries([...partsOf('names', PAIRED), ...partsOf('features', FEATURES)]);
