import type { Selector } from '../../core/summary/select';
import { showOnly } from '../calls/filter';
import { ask } from '../engine';
import { runInput } from '../state/session';
import { announce, attempt } from '../state/toasts';

/** Filters the call list to what one number counts. */
export function showSelected(label: string, selector: Selector): void {
  attempt(async () => {
    const run = runInput();
    const subset = await ask('summary', 'subset', run, selector);
    if (run !== runInput()) return;
    showOnly({ label, ...subset });
    announce(`The list shows only ${label}.`);
  });
}
