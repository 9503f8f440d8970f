import { flatMap } from '../../collections';
import type { JsonNode } from '../../json/node';
import { impliedPassage, join, type Passage } from '../../json/passage';
import { Payload } from '../../json/payload';
import { UNNAMED, type CallStep, type Draft, type ResultStep, type Role, type Step, type TextStep } from '../events';
import { field, listOf } from './fields';

const ROLES = new Map<string | undefined, Role>([
  ['system', 'system'],
  ['developer', 'system'],
  ['assistant', 'assistant'],
  ['model', 'assistant'],
  ['ai', 'assistant'],
]);

export function roleOf(name: string | undefined): Role {
  return ROLES.get(name) ?? 'user';
}

export const isFromModel = (step: Step): boolean =>
  step.type === 'call' || (step.type === 'text' && (step.role === 'assistant' || step.role === 'reasoning'));

export function callStep(
  node: JsonNode,
  id: string | undefined,
  name: string | undefined,
  written: Payload,
  kind: CallStep['kind'] = 'function',
): Draft<CallStep> {
  return { type: 'call', kind, id, name: name ?? UNNAMED, arguments: written, node };
}

export function resultStep(
  node: JsonNode,
  id: string | undefined,
  name: string | undefined,
  content: JsonNode | undefined,
  isError?: boolean,
): Draft<ResultStep> {
  const blocks = content?.items().some((block) => !block.has('text')) ? content : undefined;
  return { type: 'result', id, name, content: content && resultContent(content), blocks, isError, node };
}

function resultContent(content: JsonNode): Payload {
  const isTextBlock = /^(?:input_)?text$/.test(content.string('type') ?? '');
  const text = textOf((isTextBlock && content.get('text')) || content);
  return text ? Payload.text(text, content.hasGap()) : Payload.inline(content);
}

/** A string, or the text of a list of blocks. */
export function textOf(content: JsonNode | undefined): Passage | undefined {
  if (!Array.isArray(content?.value)) return content?.content();
  const texts = content.items().flatMap((block) => block.get('text')?.content() ?? []);
  return texts.length > 0 ? join(texts) : undefined;
}

/** Returns no step if there is no text. */
export function textSteps(role: Role, content: JsonNode | undefined): TextStep[] {
  const text = textOf(content);
  return content && text?.text ? [{ type: 'text', role, text, node: content }] : [];
}

/** Reads a message's content. A user message always gives a step, even with no text, because it ends a turn. */
export function messageSteps(
  message: JsonNode,
  role: Role,
  content: JsonNode | undefined,
  readBlock: (block: JsonNode, role: Role) => Step[],
): Step[] {
  const read = (block: JsonNode): Step[] =>
    typeof block.value === 'string' ? textSteps(role, block) : readBlock(block, role);
  const steps = flatMap(listOf(content), read);
  if (steps.length > 0 || role !== 'user') return steps;
  return [{ type: 'text', role, text: impliedPassage('', message), node: message }];
}

export function readTextBlock(block: JsonNode, role: Role): Step[] {
  return textSteps(role, field(block, 'text'));
}

/** For formats that accept text and results in any order within one message. */
export function resultsFirst(steps: Step[]): Step[] {
  const isUserText = (step: Step): boolean => step.type === 'text' && step.role === 'user';
  return steps.length > 1 && steps.some(isUserText)
    ? [...steps.filter((step) => !isUserText(step)), ...steps.filter(isUserText)]
    : steps;
}
