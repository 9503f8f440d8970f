/** Whether the event is in a text field or a dialog, which handles keys and pastes itself. */
export function isInField({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest('input:not([type=checkbox], [type=file], [type=range]), textarea, .monaco-editor, dialog') !== null
  );
}

/** Whether the event is in a field whose text is part of the session. A search field has the browser's own undo. */
export function isInSessionText({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest('.editor, .drop-zone') !== null &&
    !target.closest('input, .find-widget')
  );
}

const isShown = (element: Element): boolean => element.isConnected && !element.closest('[hidden]');

/**
 * Moves the focus to the nearest region when the focused element is removed. Otherwise the browser sends keyboard and
 * screen reader users back to the top of the page.
 */
export function keepFocus(): void {
  let path: HTMLElement[] = [];
  document.addEventListener('focusin', (event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  document.addEventListener('pointerdown', () => (path = []));
  new MutationObserver(() => {
    if (!path[0] || isShown(path[0])) return;
    const region = path.find((element) => element.matches('dialog, section, main') && isShown(element));
    path = [];
    region?.setAttribute('tabindex', '-1');
    region?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
