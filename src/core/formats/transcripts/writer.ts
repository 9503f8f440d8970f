import type { JsonNode } from '../../json/node';
import { isFromModel } from '../common/steps';
import type { Draft, FormatId, ModelReply, ModelRequest, Step, Tool } from '../events';
import type { ReaderHost } from '../format';
import type { RecordLocation, SavedConversation } from '../origin';

export type ReplyDetails = Pick<ModelReply, 'id' | 'model' | 'stop' | 'usage'>;

type Growing<Event> = Draft<Event> & { steps: Step[] };

/**
 * Turns a saved conversation into events. Each turn of the model is a reply, and the steps between two turns are a
 * request that continues it. So every step is emitted once.
 */
export class TranscriptWriter {
  private readonly transcript: SavedConversation;
  /** The steps since the latest reply. */
  private request: Growing<ModelRequest> | undefined;
  private reply: Growing<ModelReply> | undefined;

  constructor(
    private readonly format: FormatId,
    private readonly host: ReaderHost,
    session?: string,
    agent?: string,
  ) {
    this.transcript = { session, agent };
  }

  /** Adds the steps of one message or item. `details` are those of the reply that the model's steps belong to. */
  add(location: RecordLocation, steps: readonly Step[], details: ReplyDetails = {}): void {
    for (const step of steps)
      (isFromModel(step) ? this.replyFor(location, details) : this.openRequest(location)).steps.push(step);
  }

  /** Declares the tools for the next replies. */
  declare(location: RecordLocation, tools: readonly Tool[], isComplete: boolean): void {
    if (tools.length > 0) Object.assign(this.openRequest(location), { tools, hasUnlistedTools: !isComplete });
  }

  /** Adds the provider's error in a message that the agent saved. Returns false if it has none. */
  addError(location: RecordLocation, message: JsonNode | undefined): boolean {
    const error = this.host.eventsIn(message).find(({ type }) => type === 'provider-error');
    if (!error) return false;
    this.host.emitAt(error, location, this.transcript);
    this.request = this.reply = undefined;
    return true;
  }

  /** The model's next step starts a new reply. */
  endReply(details: ReplyDetails = {}): void {
    if (this.reply) Object.assign(this.reply, details);
    this.reply = undefined;
  }

  /** Events must not change after their source has ended. */
  close(): void {
    this.request = this.reply = undefined;
  }

  private openRequest(location: RecordLocation): Growing<ModelRequest> {
    if (this.request) return this.request;
    this.request = {
      type: 'request',
      format: this.format,
      node: location.path.node,
      envelope: location.envelope,
      isFullBody: false,
      continuesStored: true,
      steps: [],
      settings: new Map(),
    };
    this.host.emitAt(this.request, location, this.transcript);
    return this.request;
  }

  private replyFor(location: RecordLocation, { id, model, stop, usage }: ReplyDetails): Growing<ModelReply> {
    let { reply } = this;
    // An agent may save the result of one parallel call before the next call of the same reply.
    const continues = id !== undefined && reply?.id !== undefined ? id === reply.id : !this.request;
    if (!reply || !continues) {
      reply = this.reply = { type: 'reply', format: this.format, node: location.path.node, steps: [] };
      this.request = undefined;
      this.host.emitAt(reply, location, this.transcript);
    }
    reply.id ??= id;
    reply.model ??= model;
    reply.stop = stop ?? reply.stop;
    reply.usage = usage ?? reply.usage;
    return reply;
  }
}
