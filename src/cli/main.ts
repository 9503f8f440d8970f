#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { InputError } from '../core/limits';
import { FAIL_ON } from '../core/reports/fail-on';
import { OUTPUT_FORMATS } from './job';
import { formatName, parseChoice, splitValues } from './options';
import { printable } from './terminal';
import { runJob } from './run-job';
import { checkStreamed } from './stream';

const HELP = `Callbench ${version}: debug LLM tool calls and MCP traffic

Usage
  callbench [--port N]              serve the workbench on 127.0.0.1
  callbench check FILE... [--json]  check the files and directories as one run; - is standard input
  callbench diff A B [--json]       compare two runs, or two JSON values
  callbench record --out FILE -- COMMAND...
                                    run a stdio MCP server and record its traffic
  callbench record --out FILE --upstream URL [--port N]
                                    record as a local proxy to a model API or an HTTP MCP server
  callbench open FILE... [--watch]  show the files in the workbench; - is standard input

Options
  --format FORMAT   text, json, github, junit, sarif, markdown or html. All but json mask secrets. diff: text or json
  --json            the same as --format json
  --fail-on KIND    check: also exit with 1 for a warning, a failed tool or an unchecked call (warning, failed, unchecked)
  --ignore-rule ID  check: leave out the findings of a rule, such as arguments/enum
  --group-by FIELD  check: count by model, by source, or by a field of the records, such as trial
  --conversation LABEL
                    diff: compare one conversation with its pair. Give it twice to name both; then B is optional
  --ignore PATH     diff: leave out a path, such as /search/result/took or /**/updated_at
  --unordered PATH  diff: ignore the order of the array at a path
  --values          diff: compare the files as plain JSON values, even if they contain traffic
  --watch           open: show new calls as they are written
  --no-browser      open: only print the address
  --port N          the port to serve on (default: 4700, or a free one if that is taken; record: a free one)
  --public-url URL  serve and open: the address of a hosted Callbench, which shared links then point to
  -h, --help        show this help
  -v, --version     show the version

Exit status: 0 for no error or no difference, 1 otherwise, 2 for input that cannot be read.
`;

const OPTIONS = {
  json: { type: 'boolean', default: false },
  format: { type: 'string' },
  'fail-on': { type: 'string', multiple: true },
  'ignore-rule': { type: 'string', multiple: true },
  'group-by': { type: 'string' },
  conversation: { type: 'string', multiple: true },
  ignore: { type: 'string', multiple: true },
  unordered: { type: 'string', multiple: true },
  values: { type: 'boolean', default: false },
  out: { type: 'string' },
  upstream: { type: 'string' },
  watch: { type: 'boolean', default: false },
  'no-browser': { type: 'boolean', default: false },
  'public-url': { type: 'string' },
  port: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, ...files] = positionals;
  if (values.help || values.version) {
    process.stdout.write(values.help ? HELP : `${version}\n`);
    return 0;
  }
  if (command === undefined) return (await import('./serve')).serve(values);
  if (command === 'record') return (await import('./record')).record(files, values);
  if (command === 'open') return (await import('./open')).open(files, values);
  if (command === 'check') {
    if (files.length === 0) throw new InputError('Name a file to check, or - for standard input.');
    const format = parseChoice('--format', formatName(values), OUTPUT_FORMATS);
    const failOn = splitValues(values['fail-on']).map((kind) => parseChoice('--fail-on', kind, FAIL_ON));
    const ignoredRules = splitValues(values['ignore-rule']);
    const job = { command, format, failOn, ignoredRules, groupBy: values['group-by'] } as const;
    return (await checkStreamed(job, files)) ?? runJob(job, files);
  }
  if (command === 'diff') {
    const { conversation: conversations = [] } = values;
    if (conversations.length > 2) throw new InputError('Give --conversation at most twice: for A and for B.');
    if (conversations.length > 0 && values.values) throw new InputError('--conversation does not apply to --values.');
    const isOneRun = files.length === 1 && conversations.length === 2;
    if (files.length !== 2 && !isOneRun) throw new InputError('Name two files to compare: callbench diff A B.');
    if (!isOneRun && files.every((path) => path === '-'))
      throw new InputError('Only one of A and B can be standard input.');
    if (values['fail-on'] ?? values['ignore-rule'])
      throw new InputError('--fail-on and --ignore-rule apply only to check.');
    const asJson = parseChoice('For diff, --format', formatName(values), ['text', 'json']) === 'json';
    const { values: asValues, ignore: ignored = [], unordered = [] } = values;
    return runJob({ command, asJson, asValues, ignored, unordered, conversations }, files);
  }
  throw new InputError(`There is no command "${command}". See callbench --help.`);
}

// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  process.exitCode = await main();
} catch (error) {
  process.stderr.write(`callbench: ${printable((error as Error).message)}\n`);
  process.exitCode = 2;
}
