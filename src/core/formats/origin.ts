import type { JsonNode } from '../json/node';
import type { Envelope } from '../read/types';
import type { WireEvent } from './wire-event';

/** A value and the values around it, also through strings that contain JSON. */
export interface NodePath {
  readonly node: JsonNode;
  readonly outer: NodePath | undefined;
}

/** One saved conversation of an agent. All its events share this object. */
export interface SavedConversation {
  readonly session?: string;
  /** The id of the subagent, if it is one. */
  readonly agent?: string;
}

export type RecordLocation = Pick<Origin, 'path' | 'envelope' | 'transcript'>;

/** Where an event was read. */
export interface Origin {
  /** The index of the source in its run. */
  readonly source: number;
  /** Increases with the event's position in the run. */
  readonly index: number;
  /** Starts at the message, and continues with the log or dataset records that wrap it. */
  readonly path: NodePath;
  readonly envelope: Envelope;
  readonly transcript?: SavedConversation;
}

export interface Located<Event extends WireEvent = WireEvent> {
  readonly event: Event;
  readonly origin: Origin;
}
