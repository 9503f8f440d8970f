import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { Emit, FormatId, ModelReply } from '../events';
import { ReplyBuilder, BlockBuilder } from './reply-builder';
import { callStep } from './steps';
import type { StreamReader } from './wire';

/** For wires that send one reply at a time, as numbered blocks that start, grow and stop. */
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

  /** The reply that an event adds to. A capture may have missed the event that began it. */
  protected builder(event: JsonNode): ReplyBuilder {
    return this.current && !this.current.hasEnded ? this.current : this.begin(event);
  }

  /** The call that an event adds to, likewise. */
  protected callAt(key: unknown, event: JsonNode): BlockBuilder {
    const builder = this.builder(event);
    // An event that was cut before its index could belong to any call.
    if (key === undefined && !builder.find(key) && event.hasGap()) return new BlockBuilder();
    return builder.find(key) ?? builder.open(key, [callStep(event, undefined, undefined, Payload.empty(event))]);
  }
}
