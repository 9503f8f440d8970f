import { batch, createEffect, createSignal, onCleanup, type JSX } from 'solid-js';
import { Slot } from '../slots/Slot';
import { session, setSession } from '../state/session';
import { setValue, type DiffSide } from './add-input';

/** Above this length, showing a text in the editor takes longer than comparing it. */
const MAX_IMMEDIATE_LENGTH = 50_000;

export function ValueEditor(props: { side: DiffSide; isComparing: boolean }): JSX.Element {
  const text = (): string => session.diff[`value${props.side}`];
  const [shown, setShown] = createSignal('');
  // Delay a long pasted text until the result is shown. The editor is disabled until then.
  createEffect(() => {
    const next = text();
    if (next.length < MAX_IMMEDIATE_LENGTH) setShown(next);
    else if (!props.isComparing) {
      const timer = setTimeout(() => setShown(next), 50);
      onCleanup(() => clearTimeout(timer));
    }
  });
  const onInput = (typed: string): void =>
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
      onInput={onInput}
      onReplace={(next) => setValue(next, props.side)}
      isInert={shown() !== text()}
      status={<span class="muted">{props.side === 'A' ? 'before' : 'after'}</span>}
    />
  );
}
