import type { JsonNode } from '../json/node';
import type { Envelope } from '../read/types';
import type { WireEvent } from './events';

/** A value and the values around it, also through strings that contain JSON. */
export interface NodePath {
  readonly node: JsonNode;
  readonly outer: NodePath | undefined;
}

/** Where an event was read. */
export interface Origin {
  /** The index of the source in its run. */
  readonly source: number;
  /** The position among all events of the run. */
  readonly index: number;
  /** Starts at the message, and continues with the log or dataset records that wrap it. */
  readonly path: NodePath;
  readonly envelope: Envelope;
}

export interface Located<Event extends WireEvent = WireEvent> {
  readonly event: Event;
  readonly origin: Origin;
}
