import type { JsonNode } from '../../json/node';
import { BlockStream } from '../common/block-stream';
import { field, firstField } from '../common/fields';
import { readStop } from '../common/stops';
import { readCall, readResult } from './parts';

/** The UI message stream and `fullStream`. Each step is a reply. */
export class VercelStream extends BlockStream {
  read(event: JsonNode): boolean {
    const type = event.string('type');
    if (type === undefined) return false;
    const id = event.string('toolCallId') ?? event.string('id');
    const isOpen = this.current !== undefined && !this.current.hasEnded;
    switch (type) {
      case 'tool-input-start':
      case 'tool-call-streaming-start':
        this.builder(event).open(id, [readCall(event)]);
        return true;
      case 'tool-input-delta':
      case 'tool-call-delta':
        if (event.object('delta')) return false;
        this.callAt(id, event).append(firstField(event, 'inputTextDelta', 'delta', 'argsTextDelta'), event);
        return true;
      case 'tool-call':
      case 'tool-input-available':
      case 'tool-input-error':
        if (type === 'tool-call' && !isOpen) return false;
        this.readCompleteCall(id, event);
        return true;
      case 'tool-result':
      case 'tool-error':
      case 'tool-output-available':
      case 'tool-output-error':
      case 'tool-output-denied':
        if (!isOpen && !type.startsWith('tool-output')) return false;
        this.builder(event).open(event, [readResult(event)]);
        return true;
      case 'text-delta':
      case 'reasoning-delta': {
        const role = type === 'text-delta' ? 'assistant' : 'reasoning';
        this.builder(event).appendText(`${role} ${id}`, role, firstField(event, 'delta', 'text', 'textDelta'), event);
        return true;
      }
      case 'start-step':
        this.begin(event);
        return true;
      case 'finish-step':
      case 'finish':
        return this.end(event);
      default:
        return isOpen && /^(?:tool-input-end|tool-approval-request|(?:text|reasoning)-(?:start|end))$/.test(type);
    }
  }

  /** The SDK may have added defaults to this parsed input, so the deltas have priority if there are any. */
  private readCompleteCall(id: string | undefined, event: JsonNode): void {
    const builder = this.builder(event);
    (builder.find(id) ?? builder.open(id)).steps = [readCall(event)];
  }

  private end(event: JsonNode): boolean {
    if (!this.current) return false;
    const reason = field(event, 'finishReason');
    this.current.reply.stop ??= readStop(field(reason, 'unified') ?? reason);
    // After the last step, `finish` has the sum of all steps.
    if (!this.current.hasEnded) this.current.addUsage(event);
    this.current.hasEnded = true;
    return true;
  }
}
