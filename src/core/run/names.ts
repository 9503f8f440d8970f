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

/** A short name for `Tool.server`. Of an address it keeps the host and path, because the rest may have a credential. */
export function serverLabel(server: string): string {
  return server.replace(/^\w+:\/\/(?:[^/]*@)?|(?:\/(?:mcp|sse))?\/?(?:[?#].*)?$/g, '');
}

/** What follows each `_` or `-` in a name, longest first. Such a prefix may be a server's name, or part of the tool's. */
export function plainSuffixesOf(modelName: string): string[] {
  return [...modelName.matchAll(/[_-]/g)].map(({ index }) => modelName.slice(index + 1));
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? [];

/** How many words of the prefix in the model's name for a listed tool are in the name of its server. */
export function prefixScore(modelName: string, { name, server = '' }: { name: string; server?: string }): number {
  const serverWords = wordsOf(serverLabel(server));
  return wordsOf(modelName.slice(0, -name.length)).filter((word) => word !== 'mcp' && serverWords.includes(word))
    .length;
}
