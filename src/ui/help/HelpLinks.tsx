import { createSignal, lazy, Show, type JSX } from 'solid-js';
import type { RecipeId } from '../../core/rules/recipes';

const RecipesDialog = lazy(() => import('./RecipesDialog'));
const RuleDialog = lazy(() => import('./RuleDialog'));

const [recipe, showRecipe] = createSignal<RecipeId>();
const [rule, showRule] = createSignal<string>();
export { showRecipe };

export const RecipeLink = (props: { recipe: RecipeId }): JSX.Element => (
  <button class="text-link" aria-haspopup="dialog" onClick={() => showRecipe(props.recipe)}>
    How do I get this?
  </button>
);

export const RuleLink = (props: { rule: string }): JSX.Element => (
  <button class="text-link" aria-haspopup="dialog" title="Explain this rule" onClick={() => showRule(props.rule)}>
    <code>{props.rule}</code>
  </button>
);

/** Rendered once, outside the panes, so that a dialog stays open when its link is replaced. */
export function HelpDialogs(): JSX.Element {
  return (
    <>
      <Show when={recipe()}>{(id) => <RecipesDialog first={id()} onClose={() => showRecipe(undefined)} />}</Show>
      <Show when={rule()}>{(id) => <RuleDialog rule={id()} onClose={() => showRule(undefined)} />}</Show>
    </>
  );
}
