import type { JsonNode } from '../../json/node';
import type { Payload } from '../../json/payload';
import { quote } from '../../text';
import type { Finding } from '../finding';

/** `\frac` and `C:\new` are valid JSON, for a form feed and a line break that nobody meant. */
const WRITTEN = /\\[bf][a-z]{2}|"[A-Z]:\\[nrt]\w/;
const PARSED = /[\b\f][a-z]{2,12}|^[A-Z]:[\n\r\t]\w{1,12}/;

export function maySwallowEscape({ rawText }: Payload): boolean {
  return rawText !== undefined && rawText.text.includes('\\') && WRITTEN.test(rawText.text);
}

function firstIn(node: JsonNode): JsonNode | undefined {
  if (typeof node.value === 'string') return PARSED.test(node.value) ? node : undefined;
  for (const child of node.children()) {
    const found = firstIn(child);
    if (found) return found;
  }
  return undefined;
}

/** For text that parses. */
export function swallowedEscape(payload: Payload, subject: string): Finding | undefined {
  const node = maySwallowEscape(payload) ? firstIn(payload.node!) : undefined;
  if (!node?.parent) return undefined;
  const { pointer } = node;
  const message = `${pointer} in ${subject} holds ${quote(PARSED.exec(node.value as string)![0])}, where JSON reads the backslash and its letter as a control character. A backslash must be written as \\\\.`;
  return { rule: 'syntax/bad-escape', severity: 'warning', message, retry: message, pointer, place: node };
}
