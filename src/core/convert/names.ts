/** What a target allows in a name. */
export interface Naming {
  barred: RegExp;
  longest: number;
  /** A name that does not start so gets an underscore in front. */
  first?: RegExp;
}

/** Each name as the target allows it. Those that are fine keep theirs, and no two come out the same. */
export function fitNames(names: readonly string[], { barred, longest, first = /./ }: Naming): string[] {
  const fitted = names.map((name) => {
    const plain = name.replace(barred, '_');
    return (first.test(plain.slice(0, 1)) ? plain : `_${plain}`).slice(0, longest);
  });
  const reserved = new Set(names.filter((name, index) => name === fitted[index]));
  const taken = new Set<string>();
  const nextNumber = new Map<string, number>();
  return fitted.map((stem, index) => {
    let name = stem;
    while (taken.has(name) || (reserved.has(name) && name !== names[index])) {
      const number = nextNumber.get(stem) ?? 2;
      nextNumber.set(stem, number + 1);
      name = `${stem.slice(0, longest - `_${number}`.length)}_${number}`;
    }
    taken.add(name);
    return name;
  });
}
