import { jsonIn } from '../../json/embedded';
import type { Json, JsonObject } from '../../json/value';
import { matchAt } from '../../read/cursor';
import { readLiteral } from '../../read/literal';

/** A definition that a chat template wrote in a syntax of its own, with its offsets in the prompt. */
export interface Declaration {
  start: number;
  end: number;
  definition: JsonObject;
}

const XML_FUNCTION = /<function>\s*<name>([^<>]{1,130})<\/name>((?:(?!<function>)[^])*?)<\/function>/g;
const XML_PARAMETER = /<parameter>\s*<name>([^<>]{1,130})<\/name>((?:(?!<parameter>)[^])*?)<\/parameter>/g;
const XML_KEYWORD = /<([\w$]{1,40})>([^]{0,10000}?)<\/\1>/g;

function keywordsIn(xml: string): JsonObject {
  const entries = [...xml.matchAll(XML_KEYWORD)].map(([, key = '', text = '']): [string, Json] => {
    const node = key === 'description' ? undefined : (jsonIn(text) ?? readLiteral(text)?.node);
    return [key, node ? node.value : text];
  });
  return Object.fromEntries(entries);
}

/** Qwen3-Coder and Nemotron write each keyword of a schema as an element. */
export function xmlDeclarations(prompt: string): Declaration[] {
  return [...prompt.matchAll(XML_FUNCTION)].map(({ index, 0: whole, 1: name = '', 2: body = '' }) => {
    const [before = '', list = ''] = body.split(/<\/?parameters>/);
    const properties = [...list.matchAll(XML_PARAMETER)].map(
      ([, key = '', xml = '']) => [key, keywordsIn(xml)] as const,
    );
    const rest = keywordsIn(list.replace(XML_PARAMETER, ''));
    const parameters = { type: 'object', properties: Object.fromEntries(properties), ...rest };
    return { start: index, end: index + whole.length, definition: { ...keywordsIn(before), name, parameters } };
  });
}

const HARMONY_FUNCTION = /^(?:\/\/ ?(.*)\n)?type ([\w.-]{1,130}) = \((?:_: \{((?:(?!\ntype )[^])*?)\})?\) => any;/gm;
/** A comment, a bracket, or a member with the text of its type up to the next of these. */
const HARMONY_TOKEN = /\/\/.*|[{}]|([\w$-]{1,130})(\??): ((?:"[^"\n]*"|[^,{}\n/])*)/g;

/** Types other than these, such as nested objects, are not restricted. */
function harmonyType(written: string): JsonObject {
  const type = written.trim();
  if (/^(?:string|number|boolean)$/.test(type)) return { type };
  if (/^\w+\[\]$/.test(type)) return { type: 'array', items: harmonyType(type.slice(0, -2)) };
  const options = type.startsWith('"') ? jsonIn(`[${type.replaceAll('" | "', '","')}]`)?.value : undefined;
  return options ? { type: 'string', enum: options } : {};
}

function harmonyParameters(members: string): JsonObject {
  const properties: [string, JsonObject][] = [];
  const required: string[] = [];
  let depth = 0;
  for (let token = matchAt(HARMONY_TOKEN, members, 0); token; token = HARMONY_TOKEN.exec(members)) {
    const [text, key, optional, type = ''] = token;
    depth += Number(text === '{') - Number(text === '}');
    if (key === undefined || depth > 0) continue;
    properties.push([key, harmonyType(type)]);
    if (!optional) required.push(key);
  }
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

/** Harmony writes each tool as a TypeScript type, which leaves out limits such as `maximum`. */
export function harmonyDeclarations(prompt: string): Declaration[] {
  return [...prompt.matchAll(HARMONY_FUNCTION)].map(
    ({ index, 0: whole, 1: description = '', 2: name = '', 3: members = '' }) => ({
      start: index,
      end: index + whole.length,
      definition: { name, description, parameters: harmonyParameters(members) },
    }),
  );
}
