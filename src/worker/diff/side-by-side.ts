import { childrenInSourceOrder, deltaKey, hasArrayItems, oldestNode, type Delta } from '../../core/diff/delta';
import type { DiffEntry } from '../../core/diff/entry';
import { formatJson } from '../../core/json/format';
import { LIMITS } from '../../core/limits';

export type SideTexts = Record<'before' | 'after', string>;

/**
 * Writes one side so that a line diff finds only the real differences: both sides have the same key order, equal
 * values use the text of A, and ignored values are replaced.
 */
function write(delta: Delta, side: keyof SideTexts, indent: string): string {
  const { kind, before } = delta;
  if (kind === 'ignored') return '(ignored)';
  if (kind !== 'nested') {
    const node = kind === 'changed' ? delta[side] : oldestNode(delta);
    if (indent === '' && typeof node.value === 'string' && node.value.includes('\n')) return node.value;
    return formatJson(node.text).replaceAll('\n', `\n${indent}`);
  }
  const all = childrenInSourceOrder(delta);
  const isArray = hasArrayItems(delta);
  const members = all.filter((member) => member[side] ?? member.kind === 'ignored');
  if (side === 'before' && all.some(({ move }) => move === 'shown')) {
    members.sort((x, y) => Number(oldestNode(x).key) - Number(oldestNode(y).key));
  }
  const inner = `${indent}  `;
  const lines = members.map(
    (member) => `\n${inner}${isArray ? '' : `${JSON.stringify(deltaKey(member))}: `}${write(member, side, inner)}`,
  );
  const body = lines.length > 0 ? `${lines.join()}\n${indent}` : '';
  return `${typeof before.value === 'string' ? '(in a string) ' : ''}${isArray ? `[${body}]` : `{${body}}`}`;
}

/** Both sides of an entry as text. Undefined if a value is too long. */
export function sideBySideTexts({ parts }: DiffEntry): SideTexts | undefined {
  const lengths = parts.flatMap(({ delta }) => [delta.before?.text.length ?? 0, delta.after?.text.length ?? 0]);
  if (Math.max(...lengths) > LIMITS.sideBySideCharacters) return undefined;
  const textOf = (side: keyof SideTexts): string =>
    parts
      .filter(({ delta }) => delta[side] ?? delta.kind === 'ignored')
      .map(({ name, delta }) => `${parts.length > 1 ? `${name}: ` : ''}${write(delta, side, '')}`)
      .join('\n');
  return { before: textOf('before'), after: textOf('after') };
}
