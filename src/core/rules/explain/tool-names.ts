import { getOrCreate } from '../../collections';
import { normalizeName, serverNamesFor } from '../../run/names';
import { NameIndex } from '../../schema/name-index';
import { list, shorten } from '../../text';

export interface NameSuggestion {
  nearest?: string;
  /** A sentence that says what to call instead. */
  advice: string;
}

function sortedWords(name: string): string {
  const words = name.toLowerCase().split(/[^a-z\d]+/);
  return words.toSorted().join();
}

/** The starts of a name that are written twice, or followed by arguments. */
function extendedStarts(name: string): string[] {
  const starts = Array.from({ length: name.length }, (_, length) => name.slice(0, length));
  return starts.filter((start) => name.startsWith(start, start.length) || /[\s({:]/.test(name.charAt(start.length)));
}

/** Two names are related if a key of the known name is among the keys of the called name. */
function knownNameKeys(name: string): string[] {
  const suffixes = serverNamesFor(name).map((suffix) => `suffix ${suffix}`);
  return [`normalized ${normalizeName(name)}`, ...suffixes, `words ${sortedWords(name)}`, `exact ${name}`];
}

function calledNameKeys(name: string): string[] {
  return [
    ...serverNamesFor(name).map((suffix) => `normalized ${suffix}`),
    `suffix ${normalizeName(name)}`,
    `words ${sortedWords(name)}`,
    ...extendedStarts(name).map((start) => `exact ${start}`),
  ];
}

/** Suggests which tool of a list an unknown name means. */
export class ToolNames {
  private readonly index: NameIndex;
  private readonly suggestions = new Map<string, NameSuggestion>();
  private byKey: Map<string, Set<string>> | undefined;

  constructor(private readonly names: readonly string[]) {
    this.index = new NameIndex(names);
  }

  suggest(name: string): NameSuggestion {
    return getOrCreate(this.suggestions, name, () => {
      const nearest = this.index.nearest(name) ?? this.related(shorten(name, 200));
      if (nearest !== undefined) return { nearest, advice: `The nearest name is ${nearest}.` };
      return { advice: this.names.length > 0 ? `The tools are ${list(this.names)}.` : 'There are no tools.' };
    });
  }

  /** The only name that differs just by a server's prefix, the order of its words, or text appended to it. */
  private related(name: string): string | undefined {
    const byKey = (this.byKey ??= indexByKey(this.names));
    let related: string | undefined;
    for (const key of calledNameKeys(name)) {
      for (const other of byKey.get(key) ?? []) if ((related ??= other) !== other) return undefined;
    }
    return related;
  }
}

function indexByKey(names: readonly string[]): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>();
  for (const name of names) for (const key of knownNameKeys(name)) getOrCreate(index, key, () => new Set()).add(name);
  return index;
}
