import './manual.css';
import { createEffect, createSignal, For, onMount, type JSX } from 'solid-js';
import { insert } from 'solid-js/web';
import sections from '../../../docs/recipes.md?sections';
import type { RecipeId } from '../../core/rules/recipes';
import { CopyButton } from '../parts/CopyButton';
import { Dialog } from '../parts/Dialog';

function addCopyButton(code: HTMLPreElement): void {
  const text = code.textContent.trimEnd();
  const actions = Object.assign(document.createElement('div'), { className: 'manual-copy' });
  code.after(actions);
  insert(actions, <CopyButton look="small" label="Copy" text={text} />);
}

export default function RecipesDialog(props: { first: RecipeId; onClose: () => void }): JSX.Element {
  const [selected, setSelected] = createSignal<string>(props.first);
  let list!: HTMLElement;
  let article!: HTMLElement;

  createEffect(() => {
    article.innerHTML = sections.find(({ id }) => id === selected())?.html ?? '';
    article.querySelectorAll('pre').forEach(addCopyButton);
    article.scrollTo({ top: 0 });
  });
  const focusSelected = (): void => list.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
  onMount(() => queueMicrotask(focusSelected));

  function followLink({ target }: Event): void {
    const id = target instanceof HTMLElement && target.dataset.section;
    if (!id) return;
    setSelected(id);
    focusSelected();
  }

  return (
    <Dialog title="How do I get this?" class="recipes" onClose={props.onClose}>
      <nav ref={list} aria-label="Recipes">
        <For each={sections}>
          {({ id, title }) => (
            <button class="row" aria-pressed={id === selected()} onClick={() => setSelected(id)}>
              {title}
            </button>
          )}
        </For>
      </nav>
      <article ref={article} class="manual" tabindex="0" aria-label="Recipe" onClick={followLink} />
    </Dialog>
  );
}
