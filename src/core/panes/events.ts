import { Dispatcher } from '../formats/dispatch';
import type { WireEvent } from '../formats/events';
import type { JsonNode } from '../json/node';

/** The events that the wire formats read from these documents. */
export function readEvents(roots: readonly JsonNode[]): WireEvent[] {
  const events: WireEvent[] = [];
  const dispatcher = new Dispatcher((event) => events.push(event));
  for (const root of roots) dispatcher.readSource(root.passage());
  return events;
}
