import { createSignal, Index, onCleanup, Show, type JSX } from 'solid-js';
import type { Mask, MaskChoices } from '../../core/session/masks';
import { unescapeAll } from '../../core/session/masks/unescaped-text';
import { count, shorten } from '../../core/text';
import { session, setSession } from '../state/session';

const PAGE_SIZE = 100;

/** Shows enough to recognise a secret, but not all of it, because others may see the screen. */
function secretPreview(secret: string): string {
  const shown = Math.min(secret.length >> 2, 8);
  return `${secret.slice(0, shown)}…${shown < 4 ? '' : secret.slice(-4)}`;
}

/** The choices that are not saved with the session. */
export interface MaskDraft extends Pick<MaskChoices, 'unmasked'> {
  /** The text in the field is a mask at once, so that it counts even if Add is not pressed. */
  typed: string;
}

export function Masks(props: {
  masks: Mask[] | undefined;
  draft: MaskDraft;
  onChange: (draft: MaskDraft) => void;
}): JSX.Element {
  const [shown, setShown] = createSignal(PAGE_SIZE);
  const masks = (): Mask[] => props.masks ?? [];
  let field!: HTMLInputElement;

  function setMasked(secret: string, isMasked: boolean): void {
    const others = props.draft.unmasked.filter((unmasked) => unmasked !== secret);
    props.onChange({ ...props.draft, unmasked: isMasked ? others : [...others, secret] });
  }

  function update(): void {
    const typed = field.value.trim();
    const unmasked = props.draft.unmasked.filter((secret) => secret !== typed);
    props.onChange({ unmasked, typed });
  }

  function keepTyped(): void {
    const typed = field.value.trim();
    if (typed && !session.masks.added.includes(typed)) setSession('masks', 'added', (added) => [...added, typed]);
  }
  onCleanup(keepTyped);

  function add(event: Event): void {
    event.preventDefault();
    keepTyped();
    field.value = '';
    update();
  }

  const isKept = (secret: string): boolean => session.masks.added.some((text) => unescapeAll(text) === secret);
  function remove(secret: string): void {
    setSession('masks', 'added', (added) => added.filter((text) => unescapeAll(text) !== secret));
  }

  return (
    <section class="masks" aria-label="Masks">
      <h3 class="label">
        {masks().length > 0 ? `${count(masks().filter(({ places }) => places > 0).length, 'secret')} masked` : 'Masks'}
      </h3>
      <Show
        when={masks().length > 0}
        fallback={<p class="muted">{props.masks ? 'No secret was found.' : 'Searching…'}</p>}
      >
        <ul>
          <Index each={masks().slice(0, shown())}>
            {(mask) => (
              <li>
                <label class="toggle">
                  <input
                    type="checkbox"
                    checked={!props.draft.unmasked.includes(mask().secret)}
                    onChange={(event) => setMasked(mask().secret, event.currentTarget.checked)}
                  />
                  <span class="clip">{mask().kind}</span>
                  <code class="grow clip muted">{secretPreview(mask().secret)}</code>
                  <Show when={!mask().isUnmasked} fallback={<small>not masked</small>}>
                    <code class="clip">{shorten(mask().mask, 24)}</code>
                    <small>{count(mask().places, 'place')}</small>
                  </Show>
                </label>
                <Show when={isKept(mask().secret)}>
                  <button class="button quiet small" onClick={() => remove(mask().secret)}>
                    Remove
                  </button>
                </Show>
              </li>
            )}
          </Index>
          <Show when={masks().length > shown()}>
            <li>
              <button class="button quiet small" onClick={() => setShown(shown() + PAGE_SIZE)}>
                Show more
              </button>
            </li>
          </Show>
        </ul>
      </Show>
      <form class="link-row" onSubmit={add}>
        <input
          ref={field}
          class="grow"
          aria-label="More text to mask"
          placeholder="More text to mask"
          autocomplete="off"
          spellcheck={false}
          onInput={update}
        />
        <button class="button">Add mask</button>
      </form>
    </section>
  );
}
