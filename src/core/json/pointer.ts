import type { Key } from './value';

/** Appends a key to an RFC 6901 pointer. */
export function childPointer(pointer: string, key: Key): string {
  const isPlain = typeof key === 'number' || !/[~/]/.test(key);
  return `${pointer}/${isPlain ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

export function pointerKeys(pointer: string): string[] {
  const steps = pointer.split('/').slice(1);
  return pointer.includes('~') ? steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')) : steps;
}
