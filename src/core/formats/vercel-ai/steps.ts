import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { field, stringAt } from '../common/fields';
import { textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { readUsage } from '../common/usage';
import type { ResultStep, Step } from '../events';
import type { ReaderHost, RecordReader } from '../format';
import { readCall, readMessage, readPart, readResult } from './parts';

/** Version 4 has no `content`. */
function readContent(step: JsonNode): Step[] {
  if (step.has('content')) return step.items('content').flatMap((part) => readPart(part));
  return [
    ...textSteps('reasoning', field(step, 'reasoning')),
    ...textSteps('assistant', field(step, 'text')),
    ...step.items('toolCalls').map(readCall),
    ...step.items('toolResults').map(readResult),
  ];
}

/** `JSON.stringify` drops the message of a thrown error, so its text is taken from the message for the model. */
function withErrorText(result: ResultStep, step: JsonNode): ResultStep {
  if (!isObject(result.node.get('error')?.value)) return result;
  const lastMessage = field(step, 'response')?.items('messages').at(-1);
  const sent = lastMessage && readMessage(lastMessage).find((one) => one.type === 'result' && one.id === result.id);
  return sent?.type === 'result' ? sent : result;
}

function readStep(step: JsonNode, host: ReaderHost): void {
  const [location, response] = [host.locate(step), field(step, 'response')];
  for (const event of host.eventsIn(field(step, 'request'))) host.emitAt(event, location);
  const content = readContent(step);
  const results = content.filter((one) => one.type === 'result').map((result) => withErrorText(result, step));
  // The provider's body has the arguments as the model wrote them, before the SDK parsed them and added defaults.
  const body = field(response, 'body');
  const original = host.eventsIn(body?.hasGap() ? undefined : body).find((event) => event.type === 'reply');
  const idsOf = (steps: readonly Step[]): string => steps.flatMap((one) => (one.type === 'call' ? one.id : [])).join();
  const written = original && idsOf(original.steps) === idsOf(content) ? original.steps : content;
  host.emitAt(
    {
      type: 'reply',
      format: original?.format ?? 'vercel-ai',
      node: step,
      id: stringAt(response, 'id'),
      model: stringAt(response, 'modelId'),
      steps: [...written.filter(({ type }) => type !== 'result'), ...results],
      stop: original?.stop ?? readStop(field(step, 'finishReason')),
      usage: original?.usage ?? readUsage(step),
    },
    location,
  );
}

/** Reads one of `result.steps`. The result of version 4 also has the members of its last step. */
export const openSteps = (host: ReaderHost): RecordReader => ({
  read(node, { finishReason, content, toolCalls, steps, usage, response }) {
    if (typeof finishReason !== 'string' || (usage ?? response) === undefined) return undefined;
    if (!Array.isArray(content ?? toolCalls)) return undefined;
    const hasSteps = Array.isArray(steps) && steps.length > 0 && !node.get('steps')?.get(0)?.hasGap();
    for (const step of hasSteps ? node.items('steps') : [node]) readStep(step, host);
    return 'step';
  },
});
