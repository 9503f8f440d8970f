/** Hosts swap the characters that providers refuse in a name for underscores. */
export function normalizeName(name: string): string {
  return name.replace(/[^a-zA-Z0-9]/g, '_');
}

/**
 * The flattened names that an MCP server may know a model's tool by, likeliest first.
 * Hosts prefix the server's name, as in `mcp__github__search`, `mcp_github_search` or `github.search`.
 */
export function serverNamesFor(modelName: string): string[] {
  const separators = modelName.startsWith('mcp_') && !modelName.includes('__') ? /[_./:]/g : /_{2,}|[./:]/g;
  const suffixes = [...modelName.matchAll(separators)].map((match) => modelName.slice(match.index + match[0].length));
  return [modelName, ...suffixes].map(normalizeName);
}

/** The entry for a model's tool in a map keyed by flattened server names. */
export function byServerName<T>(entries: ReadonlyMap<string, T>, modelName: string): T | undefined {
  const name = serverNamesFor(modelName).find((candidate) => entries.has(candidate));
  return name === undefined ? undefined : entries.get(name);
}
