const TOKEN =
  /\\[pPu]\{[^}]*\}|\\u[\da-f]{4}|\\x[\da-f]{2}|\\.|\[(?:\\.|[^\\\]])*\]|\((?:\?(?:<?[=!]|:|<\w+>))?|\{\d+,?\d*\}\??|[*+?]\??|./gis;
const LETTERS = Array.from('aA10_-.:/@+#éあ ');
const MAX_LENGTH = 1000;

type Group = { atoms: string[]; isSkipped: boolean; parent?: Group };

function letterFor(atom: string): string {
  if (atom === '.') return 'a';
  if (atom.length === 1) return '^$'.includes(atom) ? '' : atom;
  try {
    const test = new RegExp(`^${atom}$`, /\\[pPu]\{/.test(atom) ? 'u' : '');
    return [...LETTERS, ...Array.from(atom)].find((letter) => test.test(letter)) ?? '';
  } catch {
    return '';
  }
}

/** Guesses a short text that matches a pattern. `*` and `+` repeat `repeats` times. The pattern is never run. */
export function textMatching(pattern: string, repeats: number): string {
  // Lookarounds and all alternatives after the first are skipped.
  const root: Group = { atoms: [], isSkipped: false };
  let group = root;
  for (const [token] of pattern.slice(0, MAX_LENGTH).matchAll(TOKEN)) {
    if (token[0] === '(') group = { atoms: [], isSkipped: /[=!]$/.test(token), parent: group };
    else if (token === ')' && group.parent) {
      if (!group.parent.isSkipped) group.parent.atoms.push(group.atoms.join(''));
      group = group.parent;
    } else if (token === '|') group.isSkipped = true;
    else if (group.isSkipped) continue;
    else if (token[0] === '?') group.atoms.splice(-1, 1, '');
    else if (/^(?:[*+]|\{\d)/.test(token)) {
      const times = token[0] === '{' ? parseInt(token.slice(1)) : repeats;
      group.atoms.push((group.atoms.pop() ?? '').repeat(Math.min(times, MAX_LENGTH)).slice(0, MAX_LENGTH));
    } else group.atoms.push(letterFor(token));
  }
  return root.atoms.join('');
}
