import type { ModelReply } from '../../formats/events';
import type { Payload } from '../../json/payload';
import type { Exchange } from '../../run/run';
import type { BoundSchema } from '../../schema/validator';
import type { CheckedTraffic } from '../checks';
import { describeCall } from '../explain/wording';
import type { Finding } from '../finding';

/** Text from a model that should be JSON: the arguments of a call, or a Structured Output answer. */
export interface ModelJson {
  payload: Payload;
  /** The fields that attach a finding to the call or the answer. */
  owner: Pick<Finding, 'call' | 'part' | 'answer'>;
  /** Its name in a message, such as "the arguments of get_ticket (call_7)". */
  subject: string;
  verb: 'is' | 'are';
  schema?: BoundSchema;
  reply?: ModelReply;
  exchange?: Exchange;
  /** Whether it is the last part of its reply. Only the last part can be cut off by an early stop. */
  isLast: boolean;
}

type Filter = (payload: Payload, reply: ModelReply | undefined) => boolean;

/** The filter runs before anything is allocated, because a run can have 100,000 calls and most have no problem. */
export function findModelJson(run: CheckedTraffic, filter: Filter): ModelJson[] {
  const found: ModelJson[] = [];
  for (const call of run.checks.keys()) {
    const { arguments: payload, model } = call;
    if (!filter(payload, model?.reply) || run.checks.get(call)?.json.state === 'unchecked') continue;
    const schema = call.modelTool?.input ?? call.serverTool?.input;
    found.push({
      payload,
      owner: { call, part: 'arguments' },
      subject: `the arguments of ${describeCall(call)}`,
      verb: 'are',
      schema: schema && run.validator.bind(schema),
      reply: model?.reply,
      exchange: model?.exchange,
      isLast: model?.reply?.steps.at(-1) === model?.step,
    });
  }
  let exchangeOf: Map<ModelReply, Exchange> | undefined;
  for (const answer of run.answers) {
    const { text: payload, schema, reply } = answer;
    if (payload.hasGap || !filter(payload, reply)) continue;
    exchangeOf ??= new Map(run.exchanges.flatMap((exchange) => exchange.replies.map((key) => [key, exchange])));
    found.push({
      payload,
      owner: { answer },
      subject: `the answer to ${schema.field}`,
      verb: 'is',
      schema: run.validator.bind(schema),
      reply,
      exchange: exchangeOf.get(reply),
      isLast: true,
    });
  }
  return found;
}
