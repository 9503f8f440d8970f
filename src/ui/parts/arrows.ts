/** Where an arrow, Home or End key leads from `index` among `count` things. Undefined for any other key. */
export function indexAfterKey(
  event: KeyboardEvent,
  index: number,
  count: number,
  axis: 'across' | 'down',
): number | undefined {
  const [back, forth] = axis === 'across' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  const targets = {
    [back]: index - 1,
    [forth]: index + 1,
    Home: 0,
    End: count - 1,
    PageUp: index - 10,
    PageDown: index + 10,
  };
  const target = (targets as Record<string, number>)[event.key];
  if (target === undefined || count === 0 || event.altKey || event.isComposing) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(target, count - 1));
}

/** Moves focus among a container's buttons, and returns the one that got it. */
export function focusByKey(
  event: KeyboardEvent,
  container: HTMLElement,
  axis: 'across' | 'down',
): HTMLElement | undefined {
  const buttons = [...container.querySelectorAll<HTMLElement>('button:enabled')];
  const index = indexAfterKey(event, buttons.indexOf(event.target as HTMLElement), buttons.length, axis);
  const next = index === undefined ? undefined : buttons[index];
  next?.focus();
  return next;
}
