import type { JsonNode } from '../../json/node';
import type { Step, Stop, Tool, Usage } from '../events';
import type { RecordLocation } from '../origin';

/** One step of a trace, such as a LangSmith run or a Langfuse observation. */
export interface TraceSpan {
  readonly location: RecordLocation;
  readonly id: string | undefined;
  readonly parentId: string | undefined;
  readonly traceId: string | undefined;
  /** A `parent` is a chain, an agent or the trace itself. It repeats the messages of the spans inside it. */
  readonly kind: 'model' | 'tool' | 'parent';
  /** Sorts the spans of a trace by time. */
  readonly order: string;
  readonly name?: string;
  readonly input?: JsonNode;
  readonly output?: JsonNode;
  readonly error?: JsonNode;
  /** For a tool, the id of its call. */
  readonly callId?: string;
  readonly model?: string;
  /** Text that the model wrote before the calls in `output`. */
  readonly texts?: readonly Step[];
  readonly stop?: Stop;
  readonly usage?: Usage;
  /** The definitions, if they are not in `input`. */
  readonly tools?: readonly Tool[];
}
