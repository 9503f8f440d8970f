import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { expect as baseExpect } from '@playwright/test';

// The picture script runs without the test configuration.
const expect = baseExpect.configure({ timeout: 20_000 });
const TUTORIAL = readFileSync('docs/tutorial.md', 'utf8');
const COMMANDS = /```sh\n([^`]+)\n```(?:\n\n```text\n([^`]+)```)?/g;
const REPLACEMENTS = /^\| `(\S+)` +\| `(.+?)` +\| `(.+?)` +\|$/gm;

/** Lays out the package's files as `npm install -g` does, and returns the environment that finds them. */
function install(prefix) {
  const { files, bin } = JSON.parse(readFileSync('package.json', 'utf8'));
  const target = join(prefix, 'lib/node_modules/callbench');
  for (const path of [...files, 'package.json']) cpSync(path, join(target, path), { recursive: true });
  mkdirSync(join(prefix, 'bin'));
  chmodSync(join(target, bin.callbench), 0o755);
  symlinkSync(join(target, bin.callbench), join(prefix, 'bin/callbench'));
  return { ...process.env, npm_config_prefix: prefix, PATH: join(prefix, 'bin') + delimiter + process.env.PATH };
}

/** Runs the tutorial's own commands and edits in a new folder. */
class Terminal {
  home = mkdtempSync(join(tmpdir(), 'callbench-'));
  options = { cwd: mkdtempSync(join(this.home, 'work-')), env: install(this.home), encoding: 'utf8' };
  background = [];

  /** Does one numbered step, compares each output with the tutorial's, and returns the last output. */
  async doStep(number) {
    const step = TUTORIAL.split('\n## ').find((section) => section.startsWith(`${number}. `));
    for (const [, name, before, after] of step.matchAll(REPLACEMENTS)) {
      const path = join(this.options.cwd, name);
      writeFileSync(path, readFileSync(path, 'utf8').replace(before, after));
    }
    let output;
    for (const [, commands, expected] of step.matchAll(COMMANDS)) {
      for (const command of commands.split('\n')) output = await this.run(command);
      if (expected) expect(output).toBe(expected);
    }
    return output;
  }

  async run(command) {
    // The tests work offline, and the project has the example's dependencies.
    if (command === 'npm install') return symlinkSync(resolve('node_modules'), join(this.options.cwd, 'node_modules'));
    if (!command.endsWith(' &')) return execFileSync('sh', ['-c', command], this.options);
    const child = spawn('sh', ['-c', `exec ${command.slice(0, -2)}`], {
      ...this.options,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.background.push(child);
    return String(await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]));
  }

  close() {
    for (const child of this.background) child.kill();
    rmSync(this.home, { recursive: true });
  }
}

/** Follows docs/tutorial.md. `onPicture` is called where it has a picture. Returns the shared link. */
export async function followTutorial(page, onPicture = async () => {}) {
  const terminal = new Terminal();
  try {
    await terminal.doStep(1);
    await terminal.doStep(2);
    await page.goto(/http:\S+/.exec(await terminal.doStep(3))[0]);
    const summary = page.getByTestId('summary');
    const shown = (text) => expect(page.getByText(text).filter({ visible: true }).first()).toBeInViewport();
    await expect(summary).toHaveAttribute('data-errors', '2');
    await shown("the fault is in the tool's own output");
    await expect(page.getByTestId('conversation')).toContainText(/\d m?s\b/);
    await onPicture('output');
    await page
      .getByRole('listbox', { name: 'Calls' })
      .getByRole('option', { name: /order_book/ })
      .click();
    await shown('The model was never shown this "enum"');
    await onPicture('enum');

    await terminal.doStep(4);
    await expect(summary).toHaveAttribute('data-calls', '4');
    await expect(summary).toHaveAttribute('data-errors', '2');
    await expect(page.getByRole('treeitem', { selected: true })).toContainText('softcover');
    await onPicture('fixed');

    await page.getByTestId('share').click();
    const link = await page.getByTestId('share-link').inputValue();
    await expect(page.getByRole('button', { name: 'Copy link' })).toBeEnabled();
    await onPicture('share');
    await page.goto('about:blank');
    await page.goto(link);
    await expect(summary).toHaveAttribute('data-errors', '2');
    return link;
  } finally {
    terminal.close();
  }
}
