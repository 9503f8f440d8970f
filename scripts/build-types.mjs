// Writes the type declarations of the library to dist-cli/types.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const RELATIVE_IMPORT = /(?<=(?:from |import\()['"])\.[^'"]*/g;

const emitted = mkdtempSync(join(tmpdir(), 'callbench-types-'));
execSync(`tsc -p src/library --outDir "${emitted}"`, { stdio: 'inherit' });

// Only the files that the entry needs are kept. Their imports get an extension, which Node's resolution requires.
const modules = new Set([join('library', 'index')]);
for (const module of modules) {
  const text = readFileSync(join(emitted, `${module}.d.ts`), 'utf8').replace(RELATIVE_IMPORT, (specifier) => {
    const isFile = existsSync(join(emitted, dirname(module), `${specifier}.d.ts`));
    const path = isFile ? specifier : `${specifier}/index`;
    modules.add(join(dirname(module), path));
    return `${path}.js`;
  });
  const target = join('dist-cli', 'types', `${module}.d.ts`);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, text);
}
rmSync(emitted, { recursive: true });
