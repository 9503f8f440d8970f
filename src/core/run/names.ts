/** Hosts replace the characters that providers reject in a name with underscores. */
export function normalizeName(name: string): string {
  return name.replace(/[^a-zA-Z0-9]/g, '_');
}

/**
 * The normalized names that an MCP server may have for a tool of the model, the most likely first.
 * Hosts prefix the server's name, as in `mcp__github__search`, `mcp_github_search` or `github.search`.
 */
export function serverNamesFor(modelName: string): string[] {
  const separators = modelName.startsWith('mcp_') && !modelName.includes('__') ? /[_./:]/g : /_{2,}|[./:]/g;
  const suffixes = [...modelName.matchAll(separators)].map((match) => modelName.slice(match.index + match[0].length));
  return [modelName, ...suffixes].map(normalizeName);
}

/** The entry for a model's tool in a map keyed by normalized server names. */
export function byServerName<T>(entries: ReadonlyMap<string, T>, modelName: string): T | undefined {
  const name = serverNamesFor(modelName).find((candidate) => entries.has(candidate));
  return name === undefined ? undefined : entries.get(name);
}
