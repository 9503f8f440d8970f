import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { Emit, FormatId, ModelReply } from '../events';
import { Assembly, Block } from './assembly';
import { callStep } from './steps';
import type { StreamReader } from './wire';

/** For wires that send one reply at a time, as numbered blocks that start, grow and stop. */
export abstract class BlockStream implements StreamReader {
  protected current: Assembly | undefined;

  constructor(
    private readonly format: FormatId,
    protected readonly emit: Emit,
  ) {}

  abstract read(event: JsonNode): boolean | string;

  interrupt(): void {
    if (this.current?.isOver) this.close();
  }

  close(): void {
    this.current?.close();
    this.current = undefined;
  }

  protected begin(event: JsonNode, details?: Partial<ModelReply>): Assembly {
    this.close();
    return (this.current = new Assembly(this.format, event, this.emit, details));
  }

  /** The reply that an event adds to. A capture may have missed the event that began it. */
  protected assembly(event: JsonNode): Assembly {
    return this.current && !this.current.hasEnded ? this.current : this.begin(event);
  }

  /** The call that an event adds to, likewise. */
  protected callAt(key: unknown, event: JsonNode): Block {
    const assembly = this.assembly(event);
    // An event that was cut before its index could belong to any call.
    if (key === undefined && !assembly.find(key) && event.hasGap()) return new Block();
    return assembly.find(key) ?? assembly.open(key, [callStep(event, undefined, undefined, Payload.empty(event))]);
  }
}
