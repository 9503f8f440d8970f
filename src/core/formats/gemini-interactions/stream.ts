import type { JsonNode } from '../../json/node';
import { BlockStream } from '../common/block-stream';
import { field, firstField, numberAt, stringAt } from '../common/fields';
import { readStatus } from '../common/stops';
import { UNNAMED, type Draft, type Step } from '../events';
import { readStep, toolsIn } from './steps';

/** Older captures have `content` instead of `step`, and `start` and `complete` instead of `created` and `completed`. */
export class InteractionsStream extends BlockStream {
  read(event: JsonNode): boolean {
    const type = event.string('event_type');
    if (!type || !/^(?:interaction|step|content)\./.test(type)) return false;
    const interaction = event.object('interaction');
    const index = numberAt(event, 'index');
    if (type === 'interaction.created' || type === 'interaction.start') {
      this.begin(event, { id: stringAt(interaction, 'id'), model: stringAt(interaction, 'model') });
    } else if (type.startsWith('interaction.complete')) {
      const builder = this.builder(event);
      builder.reply.stop = readStatus(field(interaction, 'status'));
      builder.addUsage(interaction);
      builder.hasEnded = true;
    } else if (type === 'interaction.status_update') {
      if (this.current) this.current.reply.stop = readStatus(field(event, 'status'));
    } else if (type.endsWith('.start')) {
      this.builder(event).open(index, readStep(firstField(event, 'step', 'content') ?? event, 'assistant'));
    } else if (type.endsWith('.delta')) this.readDelta(index, event.get('delta') ?? event, event);
    const tools = toolsIn(firstField(event, 'step', 'delta') ?? event);
    if (tools.length > 0) this.builder(event).addTools(tools);
    return true;
  }

  private readDelta(index: number | undefined, delta: JsonNode, event: JsonNode): void {
    const builder = this.builder(event);
    const type = stringAt(delta, 'type');
    if (type === 'arguments_delta') return this.callAt(index, event).append(delta.get('arguments'), event);
    if (type === 'text') return builder.appendText(index, 'assistant', delta.get('text'), event);
    if (type === 'thought_summary')
      return builder.appendText(index, 'reasoning', field(delta, 'content', 'text'), event);
    // Any other delta is a complete call or result, except for the fields that the start event had.
    const [step]: Draft<Step>[] = readStep(delta, 'assistant');
    if (!step || step.type === 'text') return;
    const block = builder.find(index) ?? builder.open(index);
    const [start] = block.steps;
    if (start?.type === step.type) step.id ??= start.id;
    if (block.call && step.type === 'call') {
      if (step.name === UNNAMED) step.name = block.call.name;
      if (!field(delta, 'arguments')) step.arguments = block.call.arguments;
      step.scope ??= block.call.scope;
    }
    block.steps = [step];
  }
}
