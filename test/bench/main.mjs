// Prints the tables of docs/performance.md. Words on the command line pick parts: `npm run bench -- goals`.
import { cpus, totalmem } from 'node:os';
import { browser } from './browser.mjs';
import * as feel from './feel.mjs';
import { printComparisonHead } from './figures.mjs';
import * as gigabyte from './gigabyte.mjs';
import * as growth from './growth.mjs';
import { longestBlock, share, smallChanges } from './large-runs.mjs';
import { coldStart, diffToDelta, diffToScreen, firstPaste, format, validate, warmCheck } from './peers.mjs';
import * as record from './record.mjs';
import * as scale from './scale.mjs';

const goals = {
  heading: () => printComparisonHead('Goals of the page'),
  parts: {
    'goals: start': coldStart,
    'goals: first-paste': firstPaste,
    'goals: validate': validate,
    'goals: diff': diffToScreen,
    'goals: format': format,
    'goals: changes': smallChanges,
    'goals: block': longestBlock,
    'goals: share': share,
  },
};
const others = {
  heading: () => printComparisonHead('Other comparisons'),
  parts: { warm: warmCheck, delta: diffToDelta },
};

const wanted = process.argv.slice(2);
const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${cpus().length} × ${cpus()[0].model}, ${memory}; Chromium ${browser.version()}; Node ${process.version}`);

for (const { heading, parts } of [goals, record, gigabyte, others, feel, scale, growth]) {
  const picked = Object.keys(parts).filter((name) => wanted.length === 0 || wanted.some((word) => name.includes(word)));
  if (picked.length > 0) heading();
  for (const name of picked) {
    // A run takes minutes, so one failed part does not stop the others.
    await parts[name]().catch((error) => {
      console.error(`${name} failed:`, error);
      process.exitCode = 1;
    });
  }
}
await browser.close();
