import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { FormatId, ModelReply } from '../events';
import type { Emit } from '../wire-event';
import { ReplyBuilder, BlockBuilder } from './reply-builder';
import { callStep } from './steps';
import type { StreamReader } from './wire';

/** The base for formats that stream one reply at a time, as numbered blocks with start, delta and stop events. */
export abstract class BlockStream implements StreamReader {
  protected current: ReplyBuilder | undefined;

  constructor(
    private readonly format: FormatId,
    protected readonly emit: Emit,
  ) {}

  abstract read(event: JsonNode): boolean | string;

  onOtherMessage(): void {
    if (this.current?.isFinished) this.close();
  }

  close(): void {
    this.current?.close();
    this.current = undefined;
  }

  protected begin(event: JsonNode, details?: Partial<ModelReply>): ReplyBuilder {
    this.close();
    return (this.current = new ReplyBuilder(this.format, event, this.emit, details));
  }

  /** The reply that an event belongs to. It is created if the capture missed the start event. */
  protected builder(event: JsonNode): ReplyBuilder {
    return this.current && !this.current.hasEnded ? this.current : this.begin(event);
  }

  /** The call that an event belongs to. It is created if the capture missed the start event. */
  protected callAt(key: unknown, event: JsonNode): BlockBuilder {
    const builder = this.builder(event);
    // An event that was truncated before its index could belong to any call.
    if (key === undefined && !builder.find(key) && event.hasGap()) return new BlockBuilder();
    return builder.find(key) ?? builder.open(key, [callStep(event, undefined, undefined, Payload.empty(event))]);
  }
}
