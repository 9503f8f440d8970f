import { deltaKey, childrenInSourceOrder, type Delta } from '../../core/diff/delta';
import type { DiffEntry } from '../../core/diff/entry';
import { formatJson } from '../../core/json/format';

type Side = 'before' | 'after';

/** No editor would take the result, so the work is not done. */
const MOST_CHARACTERS = 4_000_000;

/**
 * One side as indented text, such that a line diff finds just what the structural one did: members stand in one order,
 * what is equal is spelled as in A, and what is ignored is left out.
 */
function write(delta: Delta, side: Side, indent: string): string {
  const { kind, before } = delta;
  if (kind === 'ignored') return '(ignored)';
  if (kind !== 'nested') {
    const node = kind === 'same' ? before! : delta[side]!;
    if (indent === '' && typeof node.value === 'string' && node.value.includes('\n')) return node.value;
    return formatJson(node.text).replaceAll('\n', `\n${indent}`);
  }
  const all = childrenInSourceOrder(delta);
  const isArray = typeof deltaKey(all[0]!) === 'number';
  const members = all.filter((member) => member[side] ?? member.kind === 'ignored');
  if (side === 'before' && all.some(({ move }) => move === 'shown')) {
    const indexOf = (item: Delta): number => (item.before ?? item.after)!.key as number;
    members.sort((x, y) => indexOf(x) - indexOf(y));
  }
  const inner = `${indent}  `;
  const lines = members.map(
    (member) => `\n${inner}${isArray ? '' : `${JSON.stringify(deltaKey(member))}: `}${write(member, side, inner)}`,
  );
  const body = lines.length > 0 ? `${lines.join()}\n${indent}` : '';
  return `${typeof before!.value === 'string' ? '(in a string) ' : ''}${isArray ? `[${body}]` : `{${body}}`}`;
}

/** A subject's two sides for a text diff. Undefined when they are far too long for one. */
export function sideBySideTexts({ parts }: DiffEntry): Record<Side, string> | undefined {
  const lengths = parts.flatMap(({ delta }) => [delta.before?.text.length ?? 0, delta.after?.text.length ?? 0]);
  if (Math.max(...lengths) > MOST_CHARACTERS) return undefined;
  const textOf = (side: Side): string =>
    parts
      .filter(({ delta }) => delta[side] ?? delta.kind === 'ignored')
      .map(({ name, delta }) => `${parts.length > 1 ? `${name}: ` : ''}${write(delta, side, '')}`)
      .join('\n');
  return { before: textOf('before'), after: textOf('after') };
}
