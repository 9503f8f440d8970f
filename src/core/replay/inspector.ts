import { hasWideNumber } from '../json/exact';
import { isObject } from '../json/value';
import { list, printable, quote } from '../text';
import { credentialWords, describeVariables, urlWord } from './destination';
import { jsonLine, type ReplayRequest, type ReplayText } from './request';
import { continuedLines, shellWord } from './shell';

/** Without a tag, npm on Node 20 picks an old version that has no `--tool-args-json`. */
const INSPECTOR = 'npx @modelcontextprotocol/inspector@latest --cli';
const COMMAND_PLACEHOLDER = 'SERVER_COMMAND';

/** The Inspector converts a top-level string to the type that the schema declares, also with `--tool-args-json`. */
function convertedKeys({ arguments: sent, inputSchema }: ReplayRequest): string[] {
  return sent.children().flatMap(({ key, value }) => {
    const property = inputSchema?.get('properties')?.get(key);
    const mayBeConverted = property && typeof value === 'string' && property.string('type') !== 'string';
    return mayBeConverted && /"(?:number|integer|boolean|object|array)"/.test(property.text) ? quote(String(key)) : [];
  });
}

function describeChanges(request: ReplayRequest): string[] {
  const keys = convertedKeys(request);
  const changes = [
    ...(keys.length > 0 ? [`may convert the string in ${list(keys)} to the declared type`] : []),
    ...(hasWideNumber(request.arguments.exact) ? ['rejects or rounds a number that a double cannot hold'] : []),
  ];
  return changes.map((change) => `The Inspector ${change}. The message and curl send the exact value.`);
}

/** A command for the CLI of MCP Inspector 2. */
export function inspectorCommand(request: ReplayRequest): ReplayText {
  const { name, arguments: sent, destination } = request;
  if (!isObject(sent.value)) return { notes: ['The Inspector sends only arguments that are a JSON object.'] };
  if (printable(name) !== name) return { notes: ["The tool's name has a control character. Copy the message."] };
  const { isHttp, isStateless, command } = destination;
  const server = isHttp
    ? [
        `--transport http --server-url ${urlWord(destination)}`,
        ...credentialWords(destination).map((word) => `--header ${word}`),
      ]
    : [`-- ${command ?? COMMAND_PLACEHOLDER}`];
  const text = continuedLines([
    `${INSPECTOR}${isStateless ? ' --protocol-era modern' : ''}`,
    // With `=`, a name that starts with a dash is not read as an option.
    `--method tools/call --tool-name=${shellWord(name)}`,
    `--tool-args-json ${shellWord(jsonLine(sent.text))}`,
    ...server,
  ]);
  const missing = command ? [] : [`Enter the server's command or URL under Server, or replace ${COMMAND_PLACEHOLDER}.`];
  return { text, notes: [...(isHttp ? describeVariables(destination) : missing), ...describeChanges(request)] };
}
