import { UNNAMED } from '../../formats/events';
import type { Call } from '../../run/run';
import { shorten } from '../../text';

/** "get_ticket (call_7)": a call, for a message that must stand alone. */
export function describeCall({ name, id, model }: Call): string {
  const tool = name === '' || name === UNNAMED ? 'an unnamed tool' : shorten(name, 130);
  return id === undefined ? tool : `${tool} (${model ? '' : 'id '}${shorten(id, 100)})`;
}

/** What a server or a tool said, on one line, for the end of a message. */
export function quoteAtEnd(text: string): string {
  const words = text.slice(0, 2000).trim().replace(/\s+/g, ' ');
  return words ? `: "${shorten(words, 300)}"` : ', with no text.';
}
