// Prints the tables of docs/performance.md. Words on the command line pick parts: `npm run bench -- check diff`.
import { cpus, totalmem } from 'node:os';
import { browser } from './browser.mjs';
import * as feel from './feel.mjs';
import * as gigabyte from './gigabyte.mjs';
import * as growth from './growth.mjs';
import * as peers from './peers.mjs';
import * as record from './record.mjs';
import * as scale from './scale.mjs';

const wanted = process.argv.slice(2);
const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${cpus().length} × ${cpus()[0].model}, ${memory}; Chromium ${browser.version()}; Node ${process.version}`);

for (const { heading, parts } of [peers, feel, scale, gigabyte, record, growth]) {
  const picked = Object.keys(parts).filter((name) => wanted.length === 0 || wanted.some((word) => name.includes(word)));
  if (picked.length > 0) heading();
  for (const name of picked) await parts[name]();
}
await browser.close();
