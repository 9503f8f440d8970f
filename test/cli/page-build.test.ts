import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const scripts = readdirSync('dist/assets')
  .filter((name) => name.endsWith('.js'))
  .map((name) => ({ name, code: readFileSync(`dist/assets/${name}`, 'utf8') }));

test("no chunk imports a worker's entry, because WebKit would run it a second time", () => {
  const entries = scripts.flatMap(({ code }) => code.match(/(?<=new Worker\([^;]{0,40}?["'`])[\w.-]+\.js/g) ?? []);
  expect(entries).toContainEqual(expect.stringMatching(/^main-/));
  const importers = scripts.filter(({ code }) => entries.some((entry) => code.includes(`./${entry}`)));
  expect(importers.map(({ name }) => name)).toEqual([]);
});
