// npm runs this after `npm ci`, before `npm pack`, and when it installs from a git URL.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

// For `npm install -g git+…`, npm prepares its temporary clone with -g still on. So it installs none of the build
// tools, and leaves a link to that clone where the package is about to be unpacked.
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isClone } = process.env;
if (isGlobal && isClone && !existsSync('node_modules')) {
  run('npm ci --global=false --ignore-scripts --include=dev');
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'callbench');
  rmSync(link);
  mkdirSync(link);
}

run('npm run build');
