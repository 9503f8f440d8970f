import { createSignal, type Accessor } from 'solid-js';
import { tryStorage } from '../try-storage';

export interface Setting<Value extends string> {
  options: readonly Value[];
  value: Accessor<Value>;
  set: (value: Value) => void;
}

/** A choice that is saved in `localStorage` and shared by all tabs. The first option is the default. */
function createSetting<const Value extends string>(
  key: string,
  options: readonly [Value, ...Value[]],
  apply?: (value: Value) => void,
): Setting<Value> {
  const [value, setValue] = createSignal(options[0]);
  function use(stored: string | null): void {
    const next = options.find((option) => option === stored) ?? options[0];
    apply?.(next);
    setValue(() => next);
  }
  function set(next: Value): void {
    use(next);
    tryStorage(() => localStorage.setItem(key, next));
  }
  tryStorage(() => use(localStorage.getItem(key)));
  window.addEventListener('storage', (event) => event.key === key && use(event.newValue));
  return { options, value, set };
}

/** index.html reads this key too, before the first paint. */
export const theme = createSetting('callbench.theme', ['system', 'light', 'dark'], (value) => {
  document.documentElement.dataset.theme = value;
});

export const singleKeyShortcuts = createSetting('callbench.single-key-shortcuts', ['on', 'off']);

const systemDark = matchMedia('(prefers-color-scheme: dark)');
const [isSystemDark, setIsSystemDark] = createSignal(systemDark.matches);
systemDark.addEventListener('change', ({ matches }) => setIsSystemDark(matches));

export const isDark = (): boolean => (theme.value() === 'system' ? isSystemDark() : theme.value() === 'dark');
