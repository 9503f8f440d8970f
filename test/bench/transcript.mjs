// Builds and searches the conversation view of a file. The command has no such view, so this loads the core's source.
import { readFileSync } from 'node:fs';
import { runnerImport } from 'vite';

const load = async (path) => (await runnerImport(`./src/core/${path}.ts`, { configFile: false })).module;
const [{ readRun }, { buildTranscript }, { findText }] = await Promise.all(
  ['run/index', 'transcript/build', 'transcript/search'].map(load),
);

const { conversations } = readRun([{ name: 'input', text: readFileSync(process.argv[2], 'utf8') }]);
for (const transcript of conversations.map(buildTranscript))
  for (const text of ['refund draft', 'not in the input']) findText(transcript, text);
