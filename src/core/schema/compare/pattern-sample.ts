const TOKEN =
  /\\[pPu]\{[^}]*\}|\\u[\da-f]{4}|\\x[\da-f]{2}|\\.|\[(?:\\.|[^\\\]])*\]|\((?:\?(?:<?[=!]|:|<\w+>))?|\{\d+,?\d*\}\??|[*+?]\??|./gis;
const LETTERS = Array.from('aA10_-.:/@+#éあ ');
const LONGEST = 1000;

function letterFor(atom: string): string {
  if (atom.length === 1) return atom === '.' ? 'a' : '^$'.includes(atom) ? '' : atom;
  try {
    const test = new RegExp(`^${atom}$`, /\\[pPu]\{/.test(atom) ? 'u' : '');
    return [...LETTERS, ...Array.from(atom)].find((letter) => test.test(letter)) ?? '';
  } catch {
    return '';
  }
}

/** A guess at a short text that a pattern matches, with open repeats taken `repeats` times. The pattern is never run. */
export function textMatching(pattern: string, repeats: number): string {
  const groups = [{ atoms: [] as string[], isSkipped: false }];
  for (const [token] of pattern.slice(0, LONGEST).matchAll(TOKEN)) {
    const group = groups.at(-1)!;
    if (token[0] === '(') groups.push({ atoms: [], isSkipped: /[=!]$/.test(token) });
    else if (token === ')' && groups.length > 1) {
      const text = groups.pop()!.atoms.join('');
      if (!groups.at(-1)!.isSkipped) groups.at(-1)!.atoms.push(text);
    } else if (token === '|') group.isSkipped = true;
    else if (group.isSkipped) continue;
    else if (/^(?:[*+?]|\{\d)/.test(token)) {
      const times = token[0] === '{' ? parseInt(token.slice(1)) : token[0] === '?' ? 0 : repeats;
      group.atoms.push((group.atoms.pop() ?? '').repeat(Math.min(times, LONGEST)).slice(0, LONGEST));
    } else group.atoms.push(letterFor(token));
  }
  return groups[0]!.atoms.join('');
}
