import type { Call } from '../run/run';
import { shorten } from '../words';

/** "get_ticket (call_7)": a call, for a message that must stand alone. */
export function nameOf({ name, id, model }: Call): string {
  const tool = shorten(name, 130) || 'a tool with no name';
  return id === undefined ? tool : `${tool} (${model ? '' : 'id '}${shorten(id, 100)})`;
}
