import type { TabState } from './session-manager';

// In `sessionStorage`, which a tab keeps over a reload.
const KEYS_ITEM = 'callbench-session';
const VIEW_ITEM = 'callbench-view';

/** Undefined in a new tab, or if storage is blocked. */
export function readTabState(): TabState | undefined {
  try {
    const [keys, view] = [sessionStorage.getItem(KEYS_ITEM), sessionStorage.getItem(VIEW_ITEM)];
    if (keys === null) return undefined;
    return { keys: keys.split(' ').filter(Boolean), view: view ? (JSON.parse(view) as TabState['view']) : undefined };
  } catch {
    return undefined;
  }
}

export function writeTabState({ keys, view }: TabState): void {
  try {
    sessionStorage.setItem(KEYS_ITEM, keys.join(' '));
    sessionStorage.setItem(VIEW_ITEM, JSON.stringify(view));
  } catch {
    // A reload then opens the latest session.
  }
}
