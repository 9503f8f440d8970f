/** A section of `docs/recipes.md`, by its anchor. It says how to capture what a check is missing. */
export const RECIPE_IDS = [
  'model-traffic',
  'mcp-traffic',
  'mcp-tool-list',
  'complete-values',
  'text-encoding',
] as const;

export type RecipeId = (typeof RECIPE_IDS)[number];
