import { decodedContainer } from '../../json/embedded';
import { capitalize, list } from '../../text';
import { whyCutShort } from '../explain/stops';
import { SYNTAX_CAUSES } from '../explain/syntax/cause';
import { diagnoseSyntax, type SyntaxDiagnosis } from '../explain/syntax/diagnose';
import { CUT_OFF_ADVICE } from '../explain/wording';
import { declareEach, defineRules, type Problem } from '../rule';
import { findModelJson, type ModelJson } from './model-json';

const explains = ['invalid-arguments'] as const;

export const INVALID_JSON_RULES = {
  ...declareEach(
    SYNTAX_CAUSES.map((id) => `syntax/${id}` as const),
    { severity: 'error', explains },
  ),
  'syntax/double-encoded': { severity: 'error', explains, supersedes: ['request/arguments'] },
  'syntax/template-token': {
    severity: 'error',
    explains,
    supersedes: ['conversation/unknown-tool'],
    absorbs: ['arguments/required', 'arguments/type', 'arguments/enum'],
  },
  'syntax/stream-ends-early': { severity: 'warning', explains },
} as const;

type SyntaxProblem = Problem<keyof typeof INVALID_JSON_RULES>;

function problemOf(diagnosis: SyntaxDiagnosis, message: string): SyntaxProblem {
  const { id, clause, pointer, place } = diagnosis;
  const retry = `The JSON could not be read: ${clause}.`;
  return { rule: `syntax/${id}`, message, retry, pointer, place, fix: () => diagnosis.repair() };
}

async function unparsable(json: ModelJson, diagnosis: SyntaxDiagnosis): Promise<SyntaxProblem> {
  const { payload, owner, subject, verb, reply, exchange, isLast } = json;
  const { id, clause, advice, pointer, place } = diagnosis;
  const summary = `${capitalize(subject)} ${verb} not JSON: ${clause}.`;
  const isUnfinished = id === 'cut-off' || id === 'empty';
  if (isUnfinished && reply?.isIncomplete && !reply.stop) {
    const message = `The stream ends inside ${subject}, with no stop reason. The capture is incomplete or the connection dropped, so the model may not be the cause.`;
    return { rule: 'syntax/stream-ends-early', message, pointer, place };
  }
  const why = isLast || id === 'cut-off' ? whyCutShort(reply?.stop, exchange) : undefined;
  if (why && (isUnfinished || !/[}\]`>]$/.test(payload.passage.text.trimEnd()))) {
    const message = isUnfinished
      ? `${summary} ${why}`
      : `${capitalize(subject)} ${verb} cut off. ${why} Also, ${clause}.`;
    const retry = 'The JSON was cut off before its end. Write less, or split the work into smaller steps.';
    return { rule: 'syntax/cut-off', message, retry, pointer, place };
  }
  if (id === 'cut-off') {
    const hint = reply?.stop?.field
      ? `${reply.stop.field} is "${reply.stop.reason}", but servers report that even when a token limit was hit.`
      : (advice ?? CUT_OFF_ADVICE);
    return problemOf(diagnosis, `${summary} ${hint}`);
  }
  if (id === 'empty' && owner.call) return emptyArguments(json, diagnosis);
  return problemOf(diagnosis, advice ? `${summary} ${advice}` : summary);
}

async function emptyArguments({ subject, schema }: ModelJson, diagnosis: SyntaxDiagnosis): Promise<SyntaxProblem> {
  const summary = `${capitalize(subject)} are an empty string, which is not JSON.`;
  if (!schema || (await diagnosis.repair())) {
    const message = `${summary} Many hosts read it as {}${schema ? ', which passes' : ''}; a plain JSON parser throws.`;
    return { ...problemOf(diagnosis, message), severity: 'warning' };
  }
  const required = schema.node.items('required').flatMap(({ value }) => (typeof value === 'string' ? value : []));
  const failure = required.length > 0 ? `lack the required ${list(required)}` : `fail ${schema.field}`;
  return problemOf(diagnosis, `${summary} Read as {}, they would still ${failure}.`);
}

async function doubleEncoded(json: ModelJson, diagnosis: SyntaxDiagnosis): Promise<SyntaxProblem> {
  const { payload, subject, verb, schema } = json;
  const message = payload.rawText
    ? `${capitalize(subject)} ${verb} JSON-encoded twice, so parsing gives a string and not the value inside it. Encode once.`
    : `${capitalize(subject)} are a string that contains JSON, where the object itself belongs. Parse the text before sending it.`;
  if (!schema) return problemOf(diagnosis, message);
  const verdict = (await diagnosis.repair()) ? 'passes' : 'does not pass either';
  return problemOf(diagnosis, `${message} The value inside ${verdict}.`);
}

async function explainAll(texts: readonly ModelJson[]): Promise<SyntaxProblem[]> {
  const problems: SyntaxProblem[] = [];
  for (const json of texts) {
    const { payload, owner, schema } = json;
    const wantsObject = owner.call !== undefined || payload.node !== undefined;
    const diagnosis = diagnoseSyntax(payload.passage, { schema, wantsObject });
    const explain = payload.node ? doubleEncoded : unparsable;
    if (diagnosis) problems.push({ ...(await explain(json, diagnosis)), ...owner });
  }
  return problems;
}

/** Arguments and answers that do not parse, or that were encoded twice. */
export const invalidJson = defineRules({
  phase: 'syntax',
  rules: INVALID_JSON_RULES,
  check(run) {
    const texts = findModelJson(run, ({ node }) => !node || decodedContainer(node) !== undefined).filter(
      // An answer may be a string that contains JSON, if its schema allows that.
      ({ payload, owner: { answer } }) => !answer || !payload.node || run.answerChecks.get(answer)?.state === 'failed',
    );
    return texts.length === 0 ? [] : explainAll(texts);
  },
});
