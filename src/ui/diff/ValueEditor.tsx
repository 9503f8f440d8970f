import { batch, createEffect, createSignal, onCleanup, type JSX } from 'solid-js';
import { Slot } from '../slots/Slot';
import { session, setSession } from '../state/session';
import { setValue, type DiffSide } from './add-input';

/** An editor takes longer to show more than this than the worker takes to compare it. */
const SLOW_TO_SHOW = 50_000;

export function ValueEditor(props: { side: DiffSide; isComparing: boolean }): JSX.Element {
  const text = (): string => session.diff[`value${props.side}`];
  const [shown, setShown] = createSignal('');
  // A long text from elsewhere waits until the result is on screen. Until then the editor takes no input.
  createEffect(() => {
    const next = text();
    if (next.length < SLOW_TO_SHOW) setShown(next);
    else if (!props.isComparing) {
      const timer = setTimeout(() => setShown(next), 50);
      onCleanup(() => clearTimeout(timer));
    }
  });
  const type = (typed: string): void =>
    batch(() => {
      setShown(typed);
      setSession('diff', `value${props.side}`, typed);
    });

  return (
    <Slot
      name={props.side}
      label={`Value ${props.side}`}
      placeholder="Paste any JSON"
      text={shown()}
      onInput={type}
      onReplace={(next) => setValue(next, props.side)}
      isInert={shown() !== text()}
      status={<span class="muted">{props.side === 'A' ? 'before' : 'after'}</span>}
    />
  );
}
