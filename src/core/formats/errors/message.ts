import type { Range } from '../../json/passage';
import type { ErrorPosition, ProblemKind, ProviderError, StatedCause } from './provider-error';
import { ERROR_PATTERNS } from './text-patterns';
import { WORDINGS } from './wordings';

/** What to look for in an error to link it to a finding: a kind of problem, or a keyword of the schema. */
export type ErrorFilter = { problem: ProblemKind } | { keyword: string };

const DEFINITION_PATH = WORDINGS.flatMap(({ definitionPaths = [] }) => definitionPaths).join('|');
const HISTORY_PATH = WORDINGS.flatMap(({ historyPaths = [] }) => historyPaths).join('|');
/** A path with an index, in any provider's notation: `tools.4.name`, `messages.[2].role`, `properties[city].type`. */
const POSITION = new RegExp(
  String.raw`\b(?:(${DEFINITION_PATH})|${HISTORY_PATH})(?:\.?\[\d+\]|\.\d+)(?:\.?\[[^\]\s]{1,200}\]|\.[\w$-]+){0,100}`,
  'g',
);

const PROBLEM_PATTERNS = WORDINGS.flatMap(({ problems }) => Object.entries(problems) as [ProblemKind, RegExp][]);

const KNOWN_MESSAGES = WORDINGS.flatMap(({ messages = [] }) => messages);
/** A provider lists one problem on each line. In plain text the reader may have joined those lines. */
const PROBLEM_START = new RegExp(String.raw`\n|(?<=\.) (?=${ERROR_PATTERNS.message.source})`);

/** The distinct causes that a message states, each with the first line that states it. */
function findCauses(message: string): StatedCause[] {
  const causes = new Map<StatedCause['cause'], StatedCause>();
  for (const line of message.replace(/: *\n/g, ': ').split(PROBLEM_START)) {
    const [, cause] = KNOWN_MESSAGES.find(([pattern]) => pattern.test(line)) ?? [];
    if (cause && !causes.has(cause)) causes.set(cause, { cause, line: withoutBullet(line) });
  }
  return [...causes.values()];
}

/** The place of the first words in a text that prove a cause, in the order of the wordings. */
export function findKnownMessage(text: string): Range | undefined {
  for (const [pattern] of KNOWN_MESSAGES) {
    const match = pattern.exec(text);
    if (match) return { start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}

/** The facts that an error's words give without its envelope. */
export function parseMessage(
  message: string,
): Pick<ProviderError, 'message' | 'problems' | 'causes' | 'positions' | 'toolName'> {
  return {
    message,
    problems: findProblems(message),
    causes: findCauses(message),
    positions: findPositions(message),
    toolName: findToolName(message),
  };
}

export function findPositions(text: string): ErrorPosition[] {
  const listByPath = new Map([...text.matchAll(POSITION)].map(([path, definitionList]) => [path, definitionList]));
  return [...listByPath].map(([path, definitionList]) => ({
    path,
    keys: [...path.matchAll(/\[['"]?([^\]]*?)['"]?\]|[^.[]+/g)].map(([name, key]) => key ?? name),
    isDefinition: definitionList !== undefined,
  }));
}

/** Tries the wordings of all providers, because a gateway passes on the message of the provider behind it. */
export function findProblems(message: string): Set<ProblemKind> {
  return new Set(PROBLEM_PATTERNS.filter(([, pattern]) => pattern.test(message)).map(([kind]) => kind));
}

/** The place in a tool's schema that a line names, as a JSON Pointer. */
export function findSchemaPath(line: string): string | undefined {
  const keys = WORDINGS.map(({ schemaPath }) => schemaPath?.exec(line)?.[1]).find((path) => path !== undefined);
  return keys?.match(/[^\s,'‘’]+/g)?.reduce((pointer, key) => `${pointer}/${key}`, '');
}

function findToolName(message: string): string | undefined {
  return WORDINGS.map(({ toolName }) => toolName?.exec(message)?.[1]).find((name) => name !== undefined);
}

export function matchesFilter(
  { message, problems }: Pick<ProviderError, 'message' | 'problems'>,
  filter: ErrorFilter,
): boolean {
  return 'keyword' in filter ? message.includes(filter.keyword) : problems.has(filter.problem);
}

/** The line of the error that matches the filter, or else its first line. A provider may list one problem on each line. */
export function lineMatching({ message }: ProviderError, filter: ErrorFilter | undefined): string {
  const lines = message.split('\n');
  const matches = (line: string): boolean =>
    filter !== undefined && matchesFilter({ message: line, problems: findProblems(line) }, filter);
  return withoutBullet(lines.find(matches) ?? lines[0] ?? message);
}

/** The line of the error that names the position, or else the complete message. */
export function lineWithPosition({ message }: ProviderError, position: ErrorPosition | undefined): string {
  const line = position && message.split('\n').find((candidate) => candidate.includes(position.path));
  return withoutBullet(line ?? message);
}

function withoutBullet(line: string): string {
  return line.replace(/^\* /, '').trim();
}
