import { rmSync, writeFileSync } from 'node:fs';
import { fresh, PAGES, peakMemory, timeFile } from './browser.mjs';
import { megabytes, ms, printHead, printRow, ratio, ROUNDS, sideBySide } from './figures.mjs';
import { SHAPES } from './inputs.mjs';
import { COMMAND, inNode, SCRATCH } from './node.mjs';
import { openInPage } from './work.mjs';

function inPage(target, work) {
  return fresh(target, async (page) => ({ ms: (await work(page)).ms, memory: await peakMemory() }))();
}

const INTERFACES = {
  page: {
    ours: (path) => inPage(PAGES.ours, (page) => openInPage(page, path)),
    bare: (path) => inPage(PAGES.scripts, (page) => timeFile(page, path, async (file) => bareCheck(await file.text()))),
  },
  command: {
    ours: (path) => inNode(COMMAND, 'check', '--json', path),
    bare: (path) => inNode('test/bench/peers/bare-command.mjs', path),
  },
};

async function measure(name) {
  const { make, makeJson } = SHAPES[name];
  const [small, large, plain] = ['small', 'large', makeJson ? 'json' : 'large'].map((file) => `${SCRATCH}/${file}.txt`);
  writeFileSync(small, make(10e6));
  writeFileSync(large, make(100e6));
  if (makeJson) writeFileSync(plain, makeJson(100e6));
  for (const [through, { ours, bare }] of Object.entries(INTERFACES)) {
    const [ten, hundred, script] = await sideBySide(
      ROUNDS,
      () => ours(small),
      () => ours(large),
      () => bare(plain),
    );
    printRow(
      name,
      through,
      `${ms(ten.ms)}, ${megabytes(ten.memory)}`,
      `${ms(hundred.ms)}, ${megabytes(hundred.memory)}`,
      `${ratio(hundred.ms, ten.ms, 12)}, ${ratio(hundred.memory, ten.memory, 12)}`,
      `${ms(script.ms)}, ${megabytes(script.memory)}`,
      ratio(hundred.memory, script.memory, 3),
    );
  }
  for (const path of [small, large, plain]) rmSync(path, { force: true });
}

export const heading = () =>
  printHead(
    'From 10 MB to 100 MB',
    'Shape',
    'Through',
    '10 MB',
    '100 MB',
    'Growth (≤ 12×)',
    'Bare script, 100 MB',
    'Memory ratio (≤ 3×)',
  );
export const parts = Object.fromEntries(Object.keys(SHAPES).map((name) => [`scale: ${name}`, () => measure(name)]));
