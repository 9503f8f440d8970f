import { JsonNode } from '../json/node';
import { enclose, slice, type Passage } from '../json/passage';
import { isSyntaxError } from '../json/scan';
import { ParseAttempt } from './attempt';
import { lineEnd, matchAt } from './cursor';
import { toJsonString } from './literal-string';
import type { ExtractedDocument } from './types';

/** A field with a one-word value, as Go (`Name:a`), Java (`name=a`), C# (`Name = a`) and Rust (`name: "a"`) print it. */
const field = (key: string): string =>
  String.raw`(?<![\w"'])${key} ?[:=] ?(?:Some\(\s*)?["']?(?!null\b|None\b)([\w.:/-]{1,200})["']?(?:,?\s*\))?`;

const NAME = field('(?:tool_?|function_?)?name');
const NAME_BEFORE = new RegExp(String.raw`${NAME},?\s+$`, 'i');
const NAME_AFTER = new RegExp(String.raw`["']?,?\s+${NAME}`, 'iy');
const ID = new RegExp(field('(?:(?:tool_?)?call_?)?id'), 'gi');
const ARGUMENTS = /(?<![\w"'])(?:[fF]unction_?)?[aA]rg(?:ument)?s ?[:=] ?(?=["'{]|map\[(?!string\])|Some\(|Object \{)/g;
/** JSON text that was printed with no escapes, in quotes or without them. */
const RAW_JSON = /["']?(?=\{\s*(?:"|\}))/y;
/** A Go or Java map. It prints strings without quotes, so the types of its values are unknown. */
const UNTYPED_MAP = /map\[|\{\w+=/y;
const BRACKET_OR_STRING = /[[\]{}]|"(?:[^"\\\n]|\\.)*"/g;
/** How far before its arguments a call's name and id are looked for. */
const MAX_FIELD_DISTANCE = 300;

interface PrintedArguments {
  json: Passage;
  end: number;
  isUnknown?: boolean;
}

/** The end of the brackets that open at `start`. Undefined if they are not closed. */
function bracketsEnd(text: string, start: number): number | undefined {
  let depth = 0;
  for (let token = matchAt(BRACKET_OR_STRING, text, start); token; token = BRACKET_OR_STRING.exec(text)) {
    if (/^[[{]/.test(token[0])) depth++;
    else if (/^[\]}]/.test(token[0]) && --depth === 0) return token.index + 1;
  }
  return undefined;
}

/** `passage` starts at the value, and ends where the next call's arguments start. */
function readArguments(passage: Passage): PrintedArguments | undefined {
  const { text } = passage;
  const start = matchAt(RAW_JSON, text, 0)?.[0].length;
  if (start === undefined && !matchAt(UNTYPED_MAP, text, 0)) {
    const attempt = new ParseAttempt(passage, 'value');
    const value = attempt.state === 'complete' ? attempt.value() : undefined;
    return value && { json: value.node.passage(), end: value.end, isUnknown: value.node.hasGap() };
  }
  const closed = bracketsEnd(text, start ?? 0);
  const end = closed ?? lineEnd(text, 0);
  const json = toJsonString(slice(passage, start ?? 0, end));
  // With no quotes around invalid JSON, it is unknown where the arguments end and the printer's brackets begin.
  const isUnknown = start === undefined || !closed || isSyntaxError(JsonNode.parse(text.slice(start, end)));
  return { json, end, isUnknown };
}

function toDocument(id: string | undefined, name: string, { json, isUnknown }: PrintedArguments): ExtractedDocument[] {
  const head = `{${id ? `"id":"${id}",` : ''}"function":{"name":"${name}","arguments":`;
  const node = JsonNode.parse(enclose(head, json, '}}'));
  if (isSyntaxError(node)) return [];
  if (isUnknown) node.document.gaps = [head.length];
  return [{ node, syntax: 'a printed object', envelope: { isDump: true } }];
}

/**
 * The calls in objects that Go, Java, Rust or C# printed, each in the shape of OpenAI Chat.
 * Most of these prints cannot be parsed, because their strings have no quotes. So only a call's own fields are read.
 */
export function readPrintedCalls(passage: Passage): ExtractedDocument[] {
  const { text } = passage;
  const fields = [...text.matchAll(ARGUMENTS)];
  let previousEnd = 0;
  return fields.flatMap(({ index, 0: key }, position) => {
    const start = index + key.length;
    const value = index >= previousEnd && readArguments(slice(passage, start, fields[position + 1]?.index));
    if (!value) return [];
    const before = text.slice(Math.max(previousEnd, index - MAX_FIELD_DISTANCE), index);
    const name = (NAME_BEFORE.exec(before) ?? matchAt(NAME_AFTER, text, start + value.end))?.[1];
    previousEnd = start + value.end;
    return name === undefined ? [] : toDocument([...before.matchAll(ID)].at(-1)?.[1], name, value);
  });
}
