/** What a target allows in a name. */
export interface NameRules {
  forbidden: RegExp;
  maxLength: number;
  /** The allowed first character. Any other name gets an underscore as a prefix. */
  first?: RegExp;
}

/** Makes each name valid for the target and unique. A valid name changes only if it is a duplicate. */
export function toValidNames(names: readonly string[], { forbidden, maxLength, first = /./ }: NameRules): string[] {
  const sanitized = names.map((name) => {
    const plain = name.replace(forbidden, '_');
    return (first.test(plain.slice(0, 1)) ? plain : `_${plain}`).slice(0, maxLength);
  });
  const reserved = new Set(names.filter((name, index) => name === sanitized[index]));
  const taken = new Set<string>();
  const nextNumber = new Map<string, number>();
  return sanitized.map((stem, index) => {
    let name = stem;
    while (taken.has(name) || (reserved.has(name) && name !== names[index])) {
      const number = nextNumber.get(stem) ?? 2;
      nextNumber.set(stem, number + 1);
      name = `${stem.slice(0, maxLength - `_${number}`.length)}_${number}`;
    }
    taken.add(name);
    return name;
  });
}
