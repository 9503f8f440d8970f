import { createSignal } from 'solid-js';

const SHOWN_FOR_MS = 4000;
const MAX_TOASTS = 3;

export interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

const [toasts, setToasts] = createSignal<Toast[]>([]);
/** For screen readers alone: what a key has just brought into view, away from the focus. */
const [announcement, announce] = createSignal('');
export { announce, announcement, toasts };

/** Errors and offers stay for longer than news does. */
export function notify(toast: Toast): void {
  setToasts((shown) => [...shown.filter(({ text }) => text !== toast.text).slice(1 - MAX_TOASTS), toast]);
  setTimeout(() => dismiss(toast), toast.action || toast.isError ? 4 * SHOWN_FOR_MS : SHOWN_FOR_MS);
}

export function dismiss(toast: Toast): void {
  setToasts((shown) => shown.filter((other) => other !== toast));
}

/** For work that a click starts and nothing awaits: a failure is shown, not swallowed. */
export function attempt(work: () => unknown): void {
  void (async () => work())().catch((error: Error) => notify({ text: error.message, isError: true }));
}
