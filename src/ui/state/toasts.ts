import { createSignal } from 'solid-js';

const SHOWN_FOR_MS = 4000;
const MAX_TOASTS = 3;

export interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

const [toasts, setToasts] = createSignal<Toast[]>([]);
/** Text for screen readers only, such as the finding that a shortcut has just selected. */
const [announcement, announce] = createSignal('');
export { announce, announcement, toasts };

/** Shows a toast. One with an error or an action stays longer. */
export function notify(toast: Toast): void {
  setToasts((shown) => [...shown.filter(({ text }) => text !== toast.text).slice(1 - MAX_TOASTS), toast]);
  setTimeout(() => dismiss(toast), toast.action || toast.isError ? 4 * SHOWN_FOR_MS : SHOWN_FOR_MS);
}

export function dismiss(toast: Toast): void {
  setToasts((shown) => shown.filter((other) => other !== toast));
}

/** An action belongs to the session that was open when it was offered. */
export function dismissActions(): void {
  setToasts((shown) => shown.filter(({ action }) => !action));
}

/** Runs work that nothing awaits, such as a click handler, and shows its error in a toast. */
export function attempt(work: () => unknown): void {
  void (async () => work())().catch((error: Error) => notify({ text: error.message, isError: true }));
}
