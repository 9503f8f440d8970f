import { tryStorage } from '../try-storage';
import type { TabState } from './session-manager';

// In `sessionStorage`, which a tab keeps over a reload.
const KEYS_ITEM = 'callbench-session';
const VIEW_ITEM = 'callbench-view';

/** Undefined in a new tab, or if storage is blocked. */
export function readTabState(): TabState | undefined {
  return tryStorage(() => {
    const [keys, view] = [sessionStorage.getItem(KEYS_ITEM), sessionStorage.getItem(VIEW_ITEM)];
    if (keys === null) return undefined;
    return { keys: keys.split(' ').filter(Boolean), view: view ? (JSON.parse(view) as TabState['view']) : undefined };
  });
}

/** If storage is blocked, a reload opens the latest session. */
export function writeTabState({ keys, view }: TabState): void {
  tryStorage(() => {
    sessionStorage.setItem(KEYS_ITEM, keys.join(' '));
    sessionStorage.setItem(VIEW_ITEM, JSON.stringify(view));
  });
}
