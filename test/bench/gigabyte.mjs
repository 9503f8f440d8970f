import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { datasetRow, evaluationRun } from './conversation-inputs.mjs';
import { megabytes, ms, printHead, printRow, ratio, sideBySide } from './figures.mjs';
import { COMMAND, inNode, SCRATCH, sized } from './node.mjs';

const MAX_MEGABYTES = 400;

function writeLines(path, makeLine) {
  const file = openSync(path, 'w');
  for (let index = 0, size = 0; size < sized(1e9); index++)
    size += writeSync(file, `${JSON.stringify(makeLine(index))}\n`);
  closeSync(file);
}

async function measure(name, makeLine, output) {
  const path = `${SCRATCH}/conversations.jsonl`;
  writeLines(path, makeLine);
  const [script, ours] = await sideBySide(
    1,
    () => inNode('test/bench/peers/bare-lines.mjs', path),
    () => inNode(COMMAND, 'check', ...(output === 'json' ? ['--json'] : []), path),
  );
  const memory = megabytes(ours.memory) + (ours.memory > MAX_MEGABYTES ? ' (missed)' : '');
  const ratios = [ratio(ours.ms, script.ms, 1.5), ratio(ours.cpu, script.cpu)];
  printRow(name, output, `${ms(script.ms)}, ${megabytes(script.memory)}`, ms(ours.ms), ...ratios, memory);
  rmSync(path);
}

export const heading = () =>
  printHead(
    '1 GB of conversations',
    'Lines',
    'Output',
    'Bare script',
    'Ours',
    'Time (≤ 1.5×)',
    'CPU time',
    `Memory (≤ ${MAX_MEGABYTES} MB)`,
  );
export const parts = {
  'goals: gigabyte': () => measure('Dataset rows', datasetRow, 'text'),
  'gigabyte: JSON report': () => measure('Dataset rows', datasetRow, 'json'),
  'gigabyte: evaluation runs': () => measure('Evaluation runs', evaluationRun, 'text'),
};
