import { sourcePassage } from '../json/passage';
import { Payload } from '../json/payload';
import { isObject } from '../json/value';
import { receivedArguments } from '../panes/copies';
import type { Analysis } from '../rules/analysis';
import { checkValue } from '../rules/checks';
import { fixAll, validatedValueOf, type ValidatedValue } from '../rules/explain/values/fixes';
import type { Call } from '../run/run';

/** `sent` is what the server received, if the input shows that. `model` exists only if the host changed it. */
export type VersionId = 'sent' | 'model' | 'fixed';

export interface ArgumentsVersion {
  id: VersionId;
  payload: Payload;
  /** Fixed arguments that still fail the schema. */
  isStillInvalid?: boolean;
}

const payloadOf = (text: string): Payload => Payload.text(sourcePassage(text));

/** The server's findings come last, and its schema matters most. */
async function firstFix({ findingsOf }: Analysis, call: Call): Promise<Payload | undefined> {
  const findings = (findingsOf.get(call) ?? []).filter(({ part }) => part !== 'result').toReversed();
  for (const compute of [...findings.map((finding) => finding.fixAll), ...findings.map(({ fix }) => fix)]) {
    const fix = await compute?.();
    const fixed = fix && payloadOf(fix.after);
    if (isObject(fixed?.node?.value)) return fixed;
  }
  return undefined;
}

async function fixedVersion(analysis: Analysis, call: Call): Promise<ArgumentsVersion | undefined> {
  const schema = call.serverTool?.input ?? call.modelTool?.input;
  const failureOf = async (payload: Payload): Promise<ValidatedValue | undefined> => {
    const check = schema && (await checkValue(payload, analysis.validator.bind(schema)));
    return check?.state === 'failed' ? validatedValueOf(check) : undefined;
  };
  const first = await firstFix(analysis, call);
  if (!first) return undefined;
  // A fix is for one schema or for the syntax, so the server's schema may need more changes.
  const failure = await failureOf(first);
  const second = failure && (await fixAll(failure));
  const payload = second ? payloadOf(second.after) : first;
  return { id: 'fixed', payload, isStillInvalid: (await failureOf(payload)) !== undefined };
}

/** The versions of a call's arguments that can be replayed. The first is the one that was sent. */
export async function versionsOf(analysis: Analysis, call: Call): Promise<[ArgumentsVersion, ...ArgumentsVersion[]]> {
  const fixed = await fixedVersion(analysis, call);
  return [
    { id: 'sent', payload: call.server?.invocation.arguments ?? call.arguments },
    ...(receivedArguments(call) ? [{ id: 'model' as const, payload: call.arguments }] : []),
    ...(fixed ? [fixed] : []),
  ];
}
