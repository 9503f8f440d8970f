type Axis = 'horizontal' | 'vertical';

/** The index that a navigation key selects in a list of `count` items. Undefined for any other key. */
export function indexAfterKey(event: KeyboardEvent, index: number, count: number, axis: Axis): number | undefined {
  const [previous, next] = axis === 'horizontal' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  const targets: Record<string, number> = {
    [previous]: index - 1,
    [next]: index + 1,
    Home: 0,
    End: count - 1,
    PageUp: index - 10,
    PageDown: index + 10,
  };
  const target = targets[event.key];
  if (target === undefined || count === 0 || event.altKey || event.isComposing) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(target, count - 1));
}

/** Moves focus among a container's buttons, and returns the one that got it. */
export function focusByKey(event: KeyboardEvent, container: HTMLElement, axis: Axis): HTMLElement | undefined {
  const buttons = [...container.querySelectorAll<HTMLElement>('button:enabled')];
  const index = indexAfterKey(event, buttons.indexOf(event.target as HTMLElement), buttons.length, axis);
  const next = index === undefined ? undefined : buttons[index];
  next?.focus();
  return next;
}
