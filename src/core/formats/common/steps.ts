import type { JsonNode } from '../../json/node';
import { impliedPassage, join, type Passage } from '../../json/passage';
import { Payload } from '../../json/payload';
import { UNNAMED, type CallStep, type ResultStep, type Step, type TextStep } from '../events';
import { field } from './fields';

export type Role = TextStep['role'];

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

/** A field that the wire types as JSON text. Some servers send the value itself. */
export function textArguments(written: JsonNode | undefined, owner: JsonNode): Payload {
  if (written) return Payload.of(written);
  return owner.hasGap() ? unknownArguments(owner) : Payload.empty(owner);
}

/** For a call that the paste shows without saying what its arguments were. */
export function unknownArguments(owner: JsonNode): Payload {
  return Payload.text(impliedPassage('…', owner), true);
}

/** A field that the wire types as an object, so that a string there is a wrong value and not JSON text. */
export function objectArguments(written: JsonNode | undefined, owner: JsonNode): Payload {
  return written ? Payload.inline(written) : textArguments(written, owner);
}

export function callStep(
  node: JsonNode,
  id: string | undefined,
  name: string | undefined,
  written: Payload,
  kind: CallStep['kind'] = 'function',
): CallStep {
  return { type: 'call', kind, id, name: name ?? UNNAMED, arguments: written, node };
}

export function resultStep(
  node: JsonNode,
  id: string | undefined,
  name: string | undefined,
  content: JsonNode | undefined,
  isError?: boolean,
): ResultStep {
  const blocks = content?.items().some((block) => !block.has('text')) ? content : undefined;
  return { type: 'result', id, name, content: content && resultContent(content), blocks, isError, node };
}

function resultContent(content: JsonNode): Payload {
  const text = textOf(content);
  return text ? Payload.text(text, content.hasGap()) : Payload.inline(content);
}

/** A string, or the text of a list of blocks. */
export function textOf(content: JsonNode | undefined): Passage | undefined {
  if (!Array.isArray(content?.value)) return content?.content();
  const texts = content.items().flatMap((block) => block.get('text')?.content() ?? []);
  return texts.length > 0 ? join(texts) : undefined;
}

/** No step for no text. */
export function textSteps(role: Role, content: JsonNode | undefined): TextStep[] {
  const text = textOf(content);
  return text?.text ? [{ type: 'text', role, text, node: content! }] : [];
}

/** Each block's steps, or one of text where the content is a plain string. A user's turn counts even with no text. */
export function messageSteps(
  message: JsonNode,
  role: Role,
  content: JsonNode | undefined,
  readBlock: (block: JsonNode, role: Role) => Step[],
): Step[] {
  const read = (block: JsonNode): Step[] =>
    typeof block.value === 'string' ? textSteps(role, block) : readBlock(block, role);
  const steps = Array.isArray(content?.value) ? content.items().flatMap(read) : content ? read(content) : [];
  if (steps.length > 0 || role !== 'user') return steps;
  return [{ type: 'text', role, text: impliedPassage('', message), node: message }];
}

export function readTextBlock(block: JsonNode, role: Role): Step[] {
  return textSteps(role, field(block, 'text'));
}

/** For wires that take text and results in any order within one message. */
export function resultsFirst(steps: Step[]): Step[] {
  const isUsers = (step: Step): boolean => step.type === 'text' && step.role === 'user';
  return steps.length > 1 && steps.some(isUsers)
    ? [...steps.filter((s) => !isUsers(s)), ...steps.filter(isUsers)]
    : steps;
}
