import { assertRunSize } from '../../core/limits';
import { attempt } from '../state/toasts';

export function readFile(file: File): Promise<string> {
  assertRunSize(file.size);
  return file.text();
}

/** Shows the browser's file chooser. `onPick` is not called if the user cancels. */
export function pickFiles(amount: 'one' | 'many', onPick: (files: File[]) => unknown): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: amount === 'many' });
  input.addEventListener('change', () => attempt(() => onPick([...(input.files ?? [])])));
  input.click();
}
