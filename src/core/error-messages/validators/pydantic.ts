import type { JsonNode } from '../../json/node';
import type { Key } from '../../json/value';
import { matchAt } from '../../read/cursor';
import { complete, literalIn, objectFinder } from '../literals';
import { endOf, invalidValue, parsePath } from '../patterns';
import type { Context, QuotedText, MessageText, Reader, Reading } from '../types';
import { toIssues, type PydanticError } from './pydantic-issues';

/** CrewAI names a class after its tool, and that name may have spaces. */
const HEADER = /\d{1,6} validation errors? for ([A-Z][\w -]{1,80}?Schema(?= )|\S{1,300})/g;
/** The end of one error. Pydantic 2 shortens a value to 52 characters. Pydantic 1 uses round brackets. */
const DETAILS =
  /\[type=(\w{1,60})(?:, input_value=(.{0,200}?), input_type=(\w{1,80}))?\](?: For further information visit [\w:/.-]{1,100})?|\(type=((?:value|type)_error[\w.]{0,60})(?:;.{0,300}?)?\)(?![\w(])/dg;
const PYTHON_TYPES: Record<string, string> = {
  str: 'string',
  int: 'integer',
  float: 'number',
  bool: 'boolean',
  list: 'array',
  dict: 'object',
  NoneType: 'null',
};
/** A shortened value keeps its first 25 bytes and its last 24. */
const SHORTENED = /^(.{8,27})\.\.\.(.{8,26})$/;
const MAX_WORDS_LENGTH = 2000;
const findErrorObjects = objectFinder('type loc msg input ctx');

interface PlacedError extends PydanticError {
  start: number;
  end: number;
}

function unquote(text: string): string {
  return text.replace(/\\(.)/g, (_, character: string) => (character === 'n' ? '\n' : character));
}

/** The first and the last member of a shortened dict still show a wrapper or a wrong name. */
function visiblePaths(start: string, end: string): Key[][] {
  const first = /^\{'([^']+)': (?:\{'([^']+)'?)?/.exec(start)?.slice(1);
  const last = /, '([^']+)': (?:'[^']*'|[\w.-]+)\}$/.exec(end)?.slice(1);
  return [first, last].flatMap((keys) => (keys ? [keys.filter((key) => key !== undefined)] : []));
}

function receivedValue(text: MessageText, match: RegExpExecArray): Partial<PydanticError> {
  const [, , written, pythonType = ''] = match;
  const range = match.indices?.[2];
  if (written === undefined || !range) return {};
  const valueType = PYTHON_TYPES[pythonType];
  const [, start, end] = (new TextEncoder().encode(written).length >= 46 && SHORTENED.exec(written)) || [];
  if (start === undefined || end === undefined)
    return { valueType, value: valueType || pythonType === 'bytes' ? literalIn(text, ...range) : undefined };
  if (valueType === 'object') return { valueType, visiblePaths: visiblePaths(start, end) };
  const excerpt: QuotedText = { start: unquote(start.replace(/^b?./, '')), end: unquote(end.slice(0, -1)) };
  return { valueType, excerpt: /^b?['"]/.test(start) ? excerpt : undefined };
}

/** Splits "path, line break, words". A path is absent for the root, and its line break is lost in some logs. */
function splitLocation(lines: string): Pick<PydanticError, 'path' | 'words'> {
  const [, location, words = lines] =
    /^([^\n]*? -> [^\n]*|[^\s[]+(?:\[[^\n]*\]\S*)?)\n(.*)$/s.exec(lines) ??
    /^([^\n]{1,80})\n((?:Field|Input|Extra|String|List|Value) .*)$/s.exec(lines) ??
    /^(?![A-Z][a-z]+,? [a-zJU])(\S+) +([A-Z].*)$/s.exec(lines) ??
    [];
  // The name of a union's branch may contain dots and brackets.
  const path = parsePath((location ?? '').replaceAll(' -> ', '.').replace(/(^|\.)[\w-]+\[.*\]/, '$1'));
  return { path, words: words.replaceAll('\n', ' ') };
}

/** The errors between two offsets. Without a header, it is unknown where the first error's path starts. */
function textErrors(text: MessageText, from: number, to: number, hasHeader: boolean): PlacedError[] {
  const errors: PlacedError[] = [];
  const section = text.text.slice(0, to);
  for (let at = from, match; (match = matchAt(DETAILS, section, at)); at = endOf(match)) {
    const before = text.lines.text.slice(Math.max(at, match.index - MAX_WORDS_LENGTH), match.index);
    const isPlaced = (hasHeader || errors.length > 0) && before.split('\n').length < 8;
    const written = isPlaced
      ? before.trimStart()
      : (/(?:(?<=^|\n)[^\s:]+\n)?[^\n]*\n?$/.exec(before.slice(-400))?.[0] ?? '');
    const { path, words } = splitLocation(written.trimEnd());
    const error = { type: match[1] ?? match[4] ?? '', path: isPlaced || path?.length ? path : undefined, words };
    errors.push({ ...error, ...receivedValue(text, match), start: match.index - written.length, end: endOf(match) });
  }
  return errors;
}

function objectError(node: JsonNode): PydanticError | undefined {
  const [type, words, location] = [node.string('type'), node.string('msg'), node.get('loc')?.value];
  if (type === undefined || words === undefined || !Array.isArray(location)) return undefined;
  return { type, words, path: location as Key[], value: complete(node.get('input')) };
}

function* toReadings(errors: readonly PlacedError[], context: Context, start?: number): Generator<Reading> {
  const [first, last] = [errors[0], errors.at(-1)];
  if (!first || !last) return;
  const range = { start: start ?? first.start, end: last.end };
  if (first.type !== 'json_invalid' || first.path?.length) {
    yield { ...range, ...context, ...invalidValue(...toIssues(errors)) };
    return;
  }
  // The reader of JSON parser errors adds the symptom, from the words inside this range.
  const { value, excerpt } = first;
  const text = value?.content();
  yield { ...range, ...context, fault: { kind: 'invalid-json', text, excerpt } };
}

function* readText(text: MessageText): Generator<Reading> {
  const headers = [...text.text.matchAll(HEADER)];
  const end = text.text.length;
  yield* toReadings(textErrors(text, 0, headers[0]?.index ?? end, false), {});
  for (const [index, header] of headers.entries()) {
    const [written, schemaName = ''] = header;
    const errors = textErrors(text, endOf(header), headers[index + 1]?.index ?? end, true);
    // No JSON value can pass a check for a function or for an instance of a class.
    const isAboutCode = errors.every(({ type }) => /^(?:callable_type|is_instance_of|is_subclass_of)$/.test(type));
    const subject = isAboutCode || /(?:Settings|Config)$/.test(schemaName) ? 'unrelated' : undefined;
    yield* toReadings(errors.slice(0, parseInt(written, 10)), { schemaName, subject }, header.index);
  }
}

function* readObjects(text: MessageText): Generator<Reading> {
  let errors: PlacedError[] = [];
  for (const { node, start, end } of findErrorObjects(text)) {
    const error = objectError(node);
    if (!error) continue;
    if (start - (errors.at(-1)?.end ?? start) > ', '.length) {
      yield* toReadings(errors, {});
      errors = [];
    }
    errors.push({ ...error, start, end });
  }
  yield* toReadings(errors, {});
}

export const pydantic: Reader = {
  library: 'Pydantic',
  *read(text) {
    yield* readText(text);
    yield* readObjects(text);
  },
};
