import { Dispatcher } from '../formats/dispatch';
import type { WireEvent } from '../formats/wire-event';
import type { Passage } from '../json/passage';

/** The events that the wire formats read from these texts. */
export function readEvents(passages: readonly Passage[]): WireEvent[] {
  const events: WireEvent[] = [];
  const dispatcher = new Dispatcher((event) => events.push(event));
  for (const passage of passages) dispatcher.readSource(passage);
  return events;
}
