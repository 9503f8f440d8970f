import type { JsonObject } from '../json/value';
import type { Call, ModelHop, ServerHop } from '../run/run';
import { durationIn, ownRecords, recordsAround, timeBetween } from './timing';

const statedDuration = (records: JsonObject[]): number | undefined =>
  records.map(durationIn).find((duration) => duration !== undefined);

function serverDuration({ invocation, origin, result, resultOrigin }: ServerHop): number | undefined {
  if (!result) return undefined;
  const sent = recordsAround(invocation.node, origin);
  // A HAR entry without the request is a long-lived stream, so its time is not that of one call.
  const own = ownRecords(result.node, resultOrigin).filter(
    (record) => !record.startedDateTime || sent.includes(record),
  );
  return statedDuration(own) ?? timeBetween(sent, recordsAround(result.node, resultOrigin));
}

function hostDuration({ step, result, exchange }: ModelHop): number | undefined {
  if (!result) return undefined;
  const stated = statedDuration(ownRecords(result.node));
  // In a log of requests, the time of a result is that of the next request, which waited for all tools.
  if (stated !== undefined || !exchange.origin?.transcript) return stated;
  return timeBetween(recordsAround(step.node), recordsAround(result.node));
}

/** The milliseconds from a call to its result, where the input states them or has both timestamps. */
export function toolDuration({ server, model }: Call): number | undefined {
  return (server && serverDuration(server)) ?? (model && hostDuration(model));
}
