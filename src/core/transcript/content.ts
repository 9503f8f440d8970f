import { getOrCreate } from '../collections';
import type { McpResult } from '../formats/mcp/mcp-events';
import { formatJson } from '../json/format';
import type { JsonNode } from '../json/node';
import type { Range } from '../json/passage';
import { Payload } from '../json/payload';
import { withoutImageData } from './images';
import type { Entry } from './transcript';

/** The text that is shown and searched for an entry. */
export interface Content {
  text: string;
  /** For a call, where each value of its arguments is in the text. */
  values: Range[];
}

/** Strings are shown without quotes, so these would look like values of another type. */
const LOOKS_LIKE_JSON = /^\s*(?:[[{]|(?:true|false|null|-?\d+(?:\.\d+)?)\s*$)/;

/** One line for each value, as `path: value`. */
function addArguments(node: JsonNode, path: string, content: Content): void {
  const children = node.children();
  for (const child of children) {
    const step = typeof child.key === 'number' ? `[${child.key}]` : `${path && '.'}${child.key}`;
    addArguments(child, path + step, content);
  }
  if (children.length > 0) return;
  const type = typeof node.value === 'string' && LOOKS_LIKE_JSON.test(node.value) ? ' (string)' : '';
  const label = `${content.values.length > 0 ? '\n' : ''}${path && `${path}${type}: `}`;
  const value = typeof node.value === 'string' && node.value.trim() !== '' ? node.value : node.text;
  const start = content.text.length + label.length;
  content.text += label + value;
  content.values.push({ start, end: start + value.length });
}

function argumentsContent({ node, passage }: Payload): Content {
  const content: Content = { text: '', values: [] };
  if (node && passage.text.trim() !== '{}') addArguments(node, '', content);
  return node ? content : { text: passage.text, values: [{ start: 0, end: passage.text.length }] };
}

/** JSON is put on one line, so that more of it fits above the fold. */
function payloadText({ node, passage }: Payload): string {
  if (typeof node?.value === 'string') return node.value;
  return node ? withoutImageData(formatJson(passage.text, '')) : passage.text;
}

function mcpText(result: McpResult): string {
  if ('text' in result && result.text !== '') return result.text;
  const structured = result.kind === 'result' ? (result.structured ?? result.node.get('content')) : undefined;
  return payloadText(Payload.inline(structured ?? result.node));
}

function textOf(entry: Exclude<Entry, { type: 'call' }>): string {
  switch (entry.type) {
    case 'turn':
      // A refusal has its text in the stop reason.
      return entry.turn.stop?.field === 'refusal' ? entry.turn.stop.reason : '';
    case 'text':
      return entry.step.text.text.trim();
    case 'error':
      return entry.error.message;
    case 'result':
      // The result that the model was given explains its next step, so it has priority over the server's.
      if (entry.step?.content) return payloadText(entry.step.content);
      return entry.mcp ? mcpText(entry.mcp) : '';
  }
}

const cache = new WeakMap<Entry, Content>();

export function contentOf(entry: Entry): Content {
  return getOrCreate(cache, entry, () =>
    entry.type === 'call' ? argumentsContent(entry.call.arguments) : { text: textOf(entry), values: [] },
  );
}
