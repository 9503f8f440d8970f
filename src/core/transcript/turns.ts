import { field, stringAt } from '../formats/common/fields';
import { mergeUsage, readUsage } from '../formats/common/usage';
import type { ModelReply } from '../formats/events';
import type { Origin } from '../formats/origin';
import type { JsonNode } from '../json/node';
import type { JsonObject } from '../json/value';
import type { Exchange } from '../run/run';
import { durationIn, recordsAround, timeBetween } from './timing';
import type { Turn } from './transcript';

/** A part of a message, and where the message was read. */
export interface MessagePosition {
  node: JsonNode;
  origin?: Origin;
}

/** What a turn was read from. */
export interface TurnSource {
  turn: Turn;
  exchange: Exchange;
  /** Empty for a turn that is only in a history. A log may have one reply for each block. */
  replies: ModelReply[];
  /** The last message before the turn, and the end of the turn. */
  previous?: MessagePosition;
  end: MessagePosition;
}

/** Frameworks keep the model and the token counts in each message of a saved history. */
function readMessageFields({ turn, exchange, end }: TurnSource): void {
  for (let node: JsonNode | undefined = end.node; node && node !== exchange.request?.node; node = node.parent) {
    const metadata = field(node, 'response_metadata') ?? node;
    turn.usage ??= readUsage(node);
    turn.model ??= stringAt(metadata, 'model') ?? stringAt(metadata, 'model_name');
  }
}

function readReplies({ turn, exchange, replies }: TurnSource): void {
  for (const { model, stop, usage, choice } of replies) {
    turn.model ??= model ?? exchange.request?.model;
    turn.stop = stop ?? turn.stop;
    turn.usage = mergeUsage(turn.usage, usage);
    turn.choice = choice;
  }
}

/** Adds the model, stop reason, tokens and duration to each turn. */
export function describeTurns(sources: readonly TurnSource[]): void {
  const records = sources.map(({ end }) => recordsAround(end.node, end.origin));
  // The duration of a record with several turns is not that of one turn.
  const turnCounts = new Map<JsonObject, number>();
  sources.forEach((source, index) => {
    if (source.replies.length > 0) readReplies(source);
    else readMessageFields(source);
    if (source.turn.choice !== undefined) return;
    for (const record of records[index] ?? []) turnCounts.set(record, (turnCounts.get(record) ?? 0) + 1);
  });
  sources.forEach(({ turn, previous }, index) => {
    if (turn.choice !== undefined) return;
    const around = records[index] ?? [];
    const stated = around.filter((record) => turnCounts.get(record) === 1).map(durationIn);
    turn.durationMs =
      stated.find((duration) => duration !== undefined) ??
      (previous && timeBetween(recordsAround(previous.node, previous.origin), around));
  });
}
