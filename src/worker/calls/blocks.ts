import type { Schema } from '../../core/formats/events';
import type { McpResult } from '../../core/formats/mcp/mcp-events';
import { formatJson } from '../../core/json/format';
import { JsonNode } from '../../core/json/node';
import type { Span } from '../../core/json/passage';
import { Payload } from '../../core/json/payload';
import type { Finding } from '../../core/rules/finding';
import type { Call } from '../../core/run/run';
import type { Mark } from '../marks';

/** A longer value is shown as it was written, because formatting it would delay the verdict. */
const MAX_FORMATTED_LENGTH = 1_000_000;

/** A labelled text in the detail view. */
export interface Block {
  label: string;
  text: string;
  isJson: boolean;
  marks: Mark[];
  span: Span;
}

/** A formatted value, with each finding underlined at the pointer that `pointerOf` gives. */
export function toBlock(
  label: string,
  payload: Payload,
  findings: Finding[] = [],
  pointerOf = (finding: Finding) => finding.pointer,
): Block {
  const { passage, node, syntaxError } = payload;
  const span = payload.span();
  if (!node) {
    const start = Math.max(Math.min(syntaxError?.offset ?? Infinity, passage.text.length - 1), 0);
    const marks = findings.slice(0, 1).map(({ severity, message }) => ({ start, end: start + 1, severity, message }));
    return { label, text: passage.text, isJson: false, marks, span };
  }
  const isSmall = passage.text.length <= MAX_FORMATTED_LENGTH;
  const shown = isSmall ? (JsonNode.parse(formatJson(passage.text)) as JsonNode) : node;
  const origin = shown.locate().start;
  const marks = findings.flatMap((finding) => {
    const pointer = pointerOf(finding);
    if (pointer === undefined) return [];
    const target = shown.nearest(pointer);
    const { keyStart, start, end } = target.locate();
    const mark = { severity: finding.severity, message: finding.message };
    const hasKey = keyStart >= origin && keyStart < start;
    if (hasKey && pointer === finding.pointer && finding.place?.span().start === node.nearest(pointer).keySpan().start)
      return { ...mark, start: keyStart - origin, end: shown.text.lastIndexOf('"', start - origin - 1) + 1 };
    return typeof target.value === 'object' && target.value !== null
      ? { ...mark, start: Math.max(keyStart - origin, 0), end: start - origin + 1 }
      : { ...mark, start: start - origin, end: end - origin };
  });
  return { label, text: shown.text, isJson: true, marks, span };
}

export function argumentBlocks({ model, server, arguments: sent }: Call, findings: Finding[]): Block[] {
  const own = findings.filter(({ part }) => part === 'arguments');
  const blocks = [toBlock(model ? 'From the model' : 'Sent in tools/call', sent, own)];
  const forwarded = server?.invocation.arguments;
  return forwarded && !forwarded.equals(sent) ? [...blocks, toBlock('Sent in tools/call', forwarded, own)] : blocks;
}

export function schemaBlocks(schemas: (Schema | undefined)[], findings: Finding[]): Block[] {
  return schemas.flatMap((schema) => {
    if (!schema) return [];
    const { node, field } = schema;
    const pointerOf = ({ schemaRule: rule }: Finding): string | undefined =>
      rule?.document === node.document && `${rule.pointer}/`.startsWith(`${node.pointer}/`)
        ? rule.pointer.slice(node.pointer.length)
        : undefined;
    return toBlock(field, Payload.inline(node), findings, pointerOf);
  });
}

export function mcpResultBlocks(result: McpResult, findings: Finding[]): Block[] {
  if (result.kind !== 'result') {
    const labels = {
      'protocol-error': 'Protocol error',
      'input-required': 'More input required',
      task: 'Task',
      'task-failed': 'The task failed',
      cancelled: 'Cancelled',
    };
    return [toBlock(labels[result.kind], Payload.inline(result.node))];
  }
  const { structured, node, isError } = result;
  const content = toBlock(isError ? 'content (isError)' : 'content', Payload.inline(node.get('content') ?? node));
  const own = findings.filter(({ part }) => part === 'result');
  return structured ? [toBlock('structuredContent', Payload.inline(structured), own), content] : [content];
}

export function resultBlocks({ model, server }: Call, findings: Finding[]): Block[] {
  const blocks = server?.result ? mcpResultBlocks(server.result, findings) : [];
  const result = model?.result;
  if (!result) return blocks;
  const label = result.isError ? 'Given to the model, as an error' : 'Given to the model';
  const own = blocks.length === 0 && result.content?.node ? findings.filter(({ part }) => part === 'result') : [];
  return [...blocks, toBlock(label, result.content ?? Payload.inline(result.node), own)];
}
