import { getOrCreate } from '../../collections';
import type { ResultStep } from '../../formats/events';
import type { McpResult } from '../../formats/mcp/mcp-events';
import { isObject } from '../../json/value';
import type { Call } from '../../run/run';
import { looksLikeError } from './error-wording';
import { failureIn, isMarkedAsSuccess, type FailureSigns } from './result-status';

/** Several rules and views ask for each call. Null is stored for a result that did not fail. */
const failures = new WeakMap<ResultStep | McpResult, string | null>();

/** The error text of a result that the server flagged as a failure. */
export function serverFailure(result: McpResult | undefined): string | undefined {
  return result && 'text' in result && (result.kind !== 'result' || result.isError) ? result.text : undefined;
}

function evidenceFor({ isError, node }: ResultStep): FailureSigns {
  if (isError === undefined) return 'text';
  return isObject(node.value) && isMarkedAsSuccess(node.value) ? 'isError' : 'fields';
}

function modelFailure(step: ResultStep): string | undefined {
  const { isError, content, node } = step;
  if (isError || node.string('status') === 'failed') return content?.passage.text ?? '';
  // `passage` is not used here, because locating an inline value is too slow to do for every call.
  return failureIn(content?.rawText?.text ?? content?.node?.value, evidenceFor(step));
}

/** The error text of a call whose outcome is `failed`. It may be empty. */
export function failureText({ server, model }: Call): string | undefined {
  const [result, step] = [server?.result, model?.result];
  const flagged = serverFailure(result);
  if (flagged !== undefined) return flagged;
  // MCP has an error flag, so the wording of a result does not count. The host can still report its own failure.
  if (result?.kind === 'result' && !step?.isError)
    return getOrCreate(failures, result, () => failureIn(result.text, 'isError') ?? null) ?? undefined;
  if (!step || step.isInterim) return undefined;
  return getOrCreate(failures, step, () => modelFailure(step) ?? null) ?? undefined;
}

/** Like `failureText`, but also for text that reads like an error where the host did not set the format's flag. */
export function errorText(call: Call): string | undefined {
  const failure = failureText(call);
  if (failure !== undefined || call.server?.result) return failure;
  return call.model?.result && unflaggedError(call.model.result);
}

function unflaggedError({ isError, content }: ResultStep): string | undefined {
  const text = isError === false ? content?.rawText?.text : undefined;
  return text !== undefined && looksLikeError(text) ? text : undefined;
}

/** Like `errorText`, for a result that has no call. */
export function orphanErrorText(step: ResultStep): string | undefined {
  return modelFailure(step) ?? unflaggedError(step);
}
