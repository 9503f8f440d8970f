import { Dispatcher } from '../formats/dispatch';
import type { WireEvent } from '../formats/events';
import type { JsonNode } from '../json/node';

/** What the wire formats make of some documents, with no run built from it. */
export function readEvents(roots: readonly JsonNode[]): WireEvent[] {
  const events: WireEvent[] = [];
  const dispatcher = new Dispatcher((event) => events.push(event));
  for (const root of roots) dispatcher.readSource(root.passage());
  return events;
}
