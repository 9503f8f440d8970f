import { readFileSync } from 'node:fs';
import { Marked, type Token } from 'marked';
import type { Plugin } from 'vite';
import type { ManualSection } from '../../src/ui/help/section.ts';

const QUERY = '?sections';

const markdown = new Marked({
  renderer: {
    // The page uses the URL's hash for sessions, and has no copy of the other docs.
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      if (href.startsWith('#')) return `<button class="text-link" data-section="${href.slice(1)}">${text}</button>`;
      return href.includes('://') ? false : `${text} (<code>docs/${href}</code>)`;
    },
    html: () => '',
  },
});

/** The second-level sections of a Markdown text. Their ids are the anchors that GitHub gives them. */
export function sectionsOf(text: string): ManualSection[] {
  const sections: { title: string; tokens: Token[] }[] = [];
  for (const token of markdown.lexer(text)) {
    if (token.type === 'heading' && token.depth === 2) sections.push({ title: String(token.text), tokens: [] });
    else sections.at(-1)?.tokens.push(token);
  }
  return sections.map(({ title, tokens }) => ({
    id: title.toLowerCase().replaceAll(' ', '-'),
    title,
    html: markdown.parser(tokens),
  }));
}

/** Lets the page import `docs/NAME.md?sections`, so that it needs no Markdown parser and no second copy of the text. */
export const manualSections: Plugin = {
  name: 'manual',
  load(id) {
    if (!id.endsWith(`.md${QUERY}`)) return undefined;
    const path = id.slice(0, -QUERY.length);
    this.addWatchFile(path);
    return `export default ${JSON.stringify(sectionsOf(readFileSync(path, 'utf8')))};`;
  },
};
