import { createSignal, Index, Show, type JSX } from 'solid-js';
import type { Mask, MaskChoices } from '../../core/session/masks';
import { count } from '../../core/text';

const PAGE_SIZE = 100;

/** Shows enough to recognise a secret, but not all of it, because others may see the screen. */
function secretPreview(secret: string): string {
  const shown = Math.min(secret.length >> 2, 8);
  return `${secret.slice(0, shown)}…${shown < 4 ? '' : secret.slice(-4)}`;
}

export function Masks(props: {
  masks: Mask[] | undefined;
  choices: MaskChoices;
  onChange: (choices: MaskChoices) => void;
}): JSX.Element {
  const [shown, setShown] = createSignal(PAGE_SIZE);
  const masks = (): Mask[] => props.masks ?? [];
  let field!: HTMLInputElement;

  function setMasked(secret: string, isMasked: boolean): void {
    const others = props.choices.unmasked.filter((unmasked) => unmasked !== secret);
    props.onChange({ ...props.choices, unmasked: isMasked ? others : [...others, secret] });
  }

  function add(event: Event): void {
    event.preventDefault();
    const text = field.value.trim();
    const { unmasked, added } = props.choices;
    if (text) props.onChange({ unmasked: unmasked.filter((secret) => secret !== text), added: [...added, text] });
    field.value = '';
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
                    checked={!props.choices.unmasked.includes(mask().secret)}
                    onChange={(event) => setMasked(mask().secret, event.currentTarget.checked)}
                  />
                  <span class="clip">{mask().kind}</span>
                  <code class="grow clip muted">{secretPreview(mask().secret)}</code>
                  <Show when={!mask().isUnmasked} fallback={<small>not masked</small>}>
                    <code>{mask().mask}</code>
                    <small>{count(mask().places, 'place')}</small>
                  </Show>
                </label>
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
        />
        <button class="button">Add mask</button>
      </form>
    </section>
  );
}
