import { printableLines } from '../text';

/** XML or HTML that is safe to write as it is. A plain string is always escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Child = Markup | string | false | undefined | readonly Child[];
export type Attributes = Record<string, string | number | undefined>;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escape = (text: string): string => printableLines(text).replace(/[&<>"]/g, (found) => ENTITIES[found] ?? found);

function render(child: Child): string {
  if (!child) return '';
  if (child instanceof Markup) return child.text;
  return typeof child === 'string' ? escape(child) : child.map(render).join('');
}

/** An HTML element that has no end tag, such as `img`. */
export function voidElement(name: string, attributes: Attributes): Markup {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escape(String(value))}"`,
  );
  return new Markup(`<${name}${written.join('')}>`);
}

export function element(name: string, attributes: Attributes, ...children: Child[]): Markup {
  return new Markup(`${voidElement(name, attributes).text}${render(children)}</${name}>`);
}
