import type { ModelReply } from '../../formats/events';
import { decodedContainer } from '../../json/embedded';
import type { Payload } from '../../json/payload';
import type { Call, Exchange } from '../../run/run';
import type { BoundSchema, Validator } from '../../schema/validator';
import { list, capitalize } from '../../text';
import type { CheckedRun } from '../checks';
import type { Finding } from '../finding';
import { describeCall } from '../explain/wording';
import { SYNTAX_CAUSES } from '../explain/syntax/cause';
import { diagnoseSyntax, type SyntaxDiagnosis } from '../explain/syntax/diagnose';
import { duplicateKeys } from './duplicates';
import { hasLeakedToken, tokenInName, tokenInValue } from './leaked-tokens';
import { failedReplies, whyCutShort } from '../explain/stops';
import { maySwallowEscape, swallowedEscape } from './swallowed-escape';
import { declareEach, defineRules } from '../rule';

/** Text that a model wrote and that should be JSON: a call's arguments, or a Structured Output answer. */
interface Written {
  payload: Payload;
  /** "the arguments of get_ticket (call_7)". */
  subject: string;
  verb: 'is' | 'are';
  schema?: BoundSchema;
  reply?: ModelReply;
  exchange?: Exchange;
  /** Nothing follows it in its reply, so that an early stop falls on it. */
  isLast: boolean;
}

function toFinding(diagnosis: SyntaxDiagnosis, message: string): Finding {
  const { id, clause, pointer, place } = diagnosis;
  const retry = `The JSON could not be read: ${clause}.`;
  return { rule: `syntax/${id}`, severity: 'error', message, retry, pointer, place, fix: () => diagnosis.repair() };
}

async function unparsable({ payload, subject, verb, schema, reply, exchange, isLast }: Written): Promise<Finding> {
  const diagnosis = diagnoseSyntax(payload.passage, { schema, wantsObject: verb === 'are' })!;
  const { id, clause, advice, pointer, place } = diagnosis;
  const opening = `${capitalize(subject)} ${verb} not JSON: ${clause}.`;
  const isOpenEnded = id === 'cut-off' || id === 'empty';
  if (isOpenEnded && reply?.isIncomplete && !reply.stop) {
    const message = `The stream ends inside ${subject}, with no stop reason. The capture is incomplete or the connection dropped; the model may not be at fault.`;
    return { rule: 'syntax/stream-ends-early', severity: 'warning', message, pointer, place };
  }
  const why = isLast || id === 'cut-off' ? whyCutShort(reply?.stop, exchange) : undefined;
  if (why && (isOpenEnded || !/[}\]`>]$/.test(payload.passage.text.trimEnd()))) {
    const message = isOpenEnded
      ? `${opening} ${why}`
      : `${capitalize(subject)} ${verb} cut off. ${why} Also, ${clause}.`;
    const retry = 'The JSON was cut off before its end. Write less, or split the work into smaller steps.';
    return { rule: 'syntax/cut-off', severity: 'error', message, retry, pointer, place };
  }
  if (id === 'cut-off') {
    const { field, reason } = reply?.stop ?? {};
    const doubt = field ? ` ${field} is "${reason}", but servers report that even when a token limit was hit.` : '';
    return toFinding(diagnosis, opening + (doubt || ' A token limit or a dropped stream is the usual cause.'));
  }
  if (id === 'empty' && verb === 'are') return emptyArguments(diagnosis, subject, schema);
  return toFinding(diagnosis, advice ? `${opening} ${advice}` : opening);
}

async function emptyArguments(diagnosis: SyntaxDiagnosis, subject: string, schema?: BoundSchema): Promise<Finding> {
  const opening = `${capitalize(subject)} are an empty string, which is not JSON.`;
  const required = schema?.node.items('required').map(({ value }) => (typeof value === 'string' ? value : '')) ?? [];
  if (await diagnosis.repair()) {
    const message = `${opening} Many hosts read it as {}${schema ? ', which passes' : ''}; a plain JSON parser throws.`;
    return { ...toFinding(diagnosis, message), severity: 'warning' };
  }
  const lack = required.length > 0 ? `lack the required ${list(required)}` : `fail ${schema?.field}`;
  return toFinding(diagnosis, `${opening} Read as {}, they would still ${lack}.`);
}

/** For text that parses. */
function* suspect({ payload, subject, verb, reply, exchange, isLast }: Written): Generator<Finding> {
  const why = isLast && reply?.stop?.kind !== 'refused' ? whyCutShort(reply?.stop, exchange) : undefined;
  if (why) {
    const message = `${capitalize(subject)} ${verb} valid JSON but may be cut off: SDKs and servers close unfinished JSON. ${why}`;
    yield { rule: 'syntax/parses-but-cut', severity: 'warning', message, place: payload };
  }
  yield* duplicateKeys(payload.node!, subject);
}

async function doubleEncoded({ payload, subject, verb, schema }: Written): Promise<Finding | undefined> {
  if (!decodedContainer(payload.node!)) return undefined;
  const diagnosis = diagnoseSyntax(payload.passage, { schema, wantsObject: true })!;
  const message = payload.rawText
    ? `${capitalize(subject)} ${verb} JSON-encoded twice, so parsing gives a string and not the value inside it. Encode once.`
    : `${capitalize(subject)} are a string that holds JSON, where the object itself belongs. Parse the text before sending it.`;
  if (!schema) return toFinding(diagnosis, message);
  return toFinding(
    diagnosis,
    `${message} The value inside ${(await diagnosis.repair()) ? 'passes' : 'does not pass either'}.`,
  );
}

/** Whether arguments need a closer look. Most do not, and there can be 100,000 of them. */
function isPlain(payload: Payload, reply: ModelReply | undefined): boolean {
  const { node } = payload;
  if (!node || typeof node.value === 'string' || node.document.duplicates.length > 0) return false;
  return (reply?.stop?.kind ?? 'finished') === 'finished' && !hasLeakedToken(node.value) && !maySwallowEscape(payload);
}

async function ofArguments(call: Call, validator: Validator): Promise<Finding[]> {
  const { arguments: payload, model } = call;
  const schema = call.modelTool?.input ?? call.serverTool?.input;
  const written: Written = {
    payload,
    subject: `the arguments of ${describeCall(call)}`,
    verb: 'are',
    schema: schema && validator.bind(schema),
    reply: model?.reply,
    exchange: model?.exchange,
    isLast: model?.reply?.steps.at(-1) === model?.step,
  };
  const found = payload.node
    ? [
        await doubleEncoded(written),
        ...suspect(written),
        tokenInValue(call, payload.node),
        swallowedEscape(payload, written.subject),
      ]
    : [await unparsable(written)];
  return found.filter((finding) => finding !== undefined).map((finding) => ({ ...finding, call, part: 'arguments' }));
}

async function ofAnswers({ answerChecks, exchanges, validator }: CheckedRun): Promise<Finding[]> {
  if (answerChecks.size === 0) return [];
  const exchangeOf = new Map(exchanges.flatMap((exchange) => exchange.replies.map((reply) => [reply, exchange])));
  const findings: Finding[] = [];
  for (const [answer, { state }] of answerChecks) {
    const { text: payload, reply } = answer;
    const schema = validator.bind(answer.schema);
    if (payload.hasGap) continue;
    const subject = `the answer to ${schema.field}`;
    const exchange = exchangeOf.get(reply);
    const written: Written = { payload, subject, verb: 'is', schema, reply, exchange, isLast: true };
    const whole = payload.node ? state === 'failed' && (await doubleEncoded(written)) : await unparsable(written);
    if (whole) findings.push({ ...whole, answer });
    if (payload.node) for (const finding of suspect(written)) findings.push({ ...finding, answer });
  }
  return findings;
}

export const syntax = defineRules<string, string>({
  phase: 'syntax',
  rules: {
    ...declareEach(
      SYNTAX_CAUSES.map((id) => `syntax/${id}` as const),
      { severity: 'error', explains: ['invalid-arguments'] },
    ),
    'syntax/template-token': {
      severity: 'error',
      explains: ['invalid-arguments'],
      supersedes: ['conversation/unknown-tool'],
      absorbs: ['arguments/required', 'arguments/type', 'arguments/enum'],
    },
    'syntax/parses-but-cut': {
      severity: 'warning',
      explains: ['invalid-arguments'],
      absorbs: ['arguments/required', 'answer/required'],
    },
    'syntax/stream-ends-early': { severity: 'warning', explains: ['invalid-arguments'] },
    'syntax/provider-gave-up': { severity: 'error', explains: ['invalid-arguments'] },
    'syntax/duplicate-key': { severity: 'warning', explains: ['invalid-arguments'] },
  },
  async check(run) {
    const findings = [...failedReplies(run.exchanges), ...(await ofAnswers(run))];
    for (const [call, { json }] of run.checks) {
      const leak = tokenInName(call);
      if (leak) findings.push(leak);
      if (json.state !== 'unchecked' && !isPlain(call.arguments, call.model?.reply))
        findings.push(...(await ofArguments(call, run.validator)));
      const outcome = call.server?.result;
      if (outcome?.kind !== 'result' || !outcome.structured?.document.duplicates.length) continue;
      for (const finding of duplicateKeys(outcome.structured, `the structuredContent of ${describeCall(call)}`))
        findings.push({ ...finding, call, part: 'result' });
    }
    return findings;
  },
});
