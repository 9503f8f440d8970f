import { groupBy } from '../collections';
import { callIds } from './conversation/call-ids';
import { changedHistory } from './conversation/changed-history';
import { earlyEnds } from './conversation/early-ends';
import { loops } from './conversation/loops';
import { lostCalls } from './conversation/lost-calls';
import { pairing } from './conversation/pairing';
import { reusedIndexes } from './conversation/reused-index';
import { textCalls } from './conversation/text-calls';
import { toolChoices } from './conversation/tool-choice';
import { unknownTools } from './conversation/unknown-tools';
import { definitionProblems } from './definitions/definition-problems';
import { schemaDrift } from './definitions/drift';
import { toolDescriptions, toolOrder } from './definitions/tool-lists';
import { RuleEngine } from './engine';
import { acceptedInvalid } from './hops/accepted-invalid';
import { argumentChanges } from './hops/arguments';
import { droppedErrors } from './hops/dropped-errors';
import { hiddenRules } from './hops/hidden-rule';
import { resultContent } from './hops/result-content';
import { batches } from './protocol/batches';
import { callParams } from './protocol/call-params';
import { envelopes } from './protocol/envelope';
import { failedRequests } from './protocol/failed-requests';
import { handshakes } from './protocol/handshake';
import { headers } from './protocol/headers';
import { requestIds } from './protocol/ids';
import { inputRequired } from './protocol/input-required';
import { notJson } from './protocol/not-json';
import { messageShapes } from './protocol/shape';
import { statelessFields } from './protocol/stateless';
import { providerErrors } from './provider-errors/rejections';
import { requestShapes } from './requests/request-shapes';
import { clientValidation } from './results/client-validation';
import { contentBlocks } from './results/content';
import { errorFlags } from './results/error-flag';
import { failedCalls } from './results/failed-calls';
import { missingResponses } from './results/no-response';
import { structuredContent } from './results/structured';
import { textMirrors } from './results/text-mirror';
import { unpairedOutputs } from './results/unpaired-output';
import type { RuleMeta, RuleModule } from './rule';
import { readIssues } from './sources/read-issues';
import { strayStdout } from './sources/stray-stdout';
import { repeatedKeys } from './syntax/duplicates';
import { invalidJson } from './syntax/invalid-json';
import { leakedTokens } from './syntax/leaked-tokens';
import { parsesButCut } from './syntax/parses-but-cut';
import { providerGaveUp } from './syntax/provider-gave-up';
import { unintendedEscape } from './syntax/unintended-escape';
import { invalidValues } from './values/invalid-values';
import { notChecked } from './values/not-checked';

/** The modules that look at the pasted texts. */
const SOURCE_MODULES = [readIssues, strayStdout];

/** The modules that look at calls, messages and definitions. The order has no effect. */
const CONVERSATION_MODULES = [
  callIds,
  changedHistory,
  earlyEnds,
  loops,
  lostCalls,
  pairing,
  reusedIndexes,
  textCalls,
  toolChoices,
  unknownTools,
  definitionProblems,
  schemaDrift,
  toolDescriptions,
  toolOrder,
  acceptedInvalid,
  argumentChanges,
  droppedErrors,
  hiddenRules,
  resultContent,
  batches,
  callParams,
  envelopes,
  failedRequests,
  handshakes,
  headers,
  messageShapes,
  notJson,
  requestIds,
  inputRequired,
  statelessFields,
  providerErrors,
  requestShapes,
  clientValidation,
  contentBlocks,
  errorFlags,
  failedCalls,
  missingResponses,
  structuredContent,
  textMirrors,
  unpairedOutputs,
  invalidJson,
  leakedTokens,
  parsesButCut,
  providerGaveUp,
  repeatedKeys,
  unintendedEscape,
  invalidValues,
  notChecked,
];

type IdOf<Module> = Module extends { rules: infer Rules } ? keyof Rules & string : never;
export type RuleId = IdOf<(typeof SOURCE_MODULES | typeof CONVERSATION_MODULES)[number]>;

// This is a type error if a module refers to a rule id that no module declares.
const MODULES: readonly RuleModule<string, RuleId, never>[] = [...SOURCE_MODULES, ...CONVERSATION_MODULES];
const DECLARATIONS = groupBy(
  MODULES.flatMap(({ phase, rules }) => Object.entries(rules).map(([id, meta]) => ({ ...meta, id, phase }))),
  ({ id }) => id,
);
export const RULE_IDS = [...DECLARATIONS.keys()];

/** Whether any module declares the rule in this way. */
export function isDeclared(id: string, test: (declaration: RuleMeta & Pick<RuleModule, 'phase'>) => unknown): boolean {
  return DECLARATIONS.get(id)?.some(test) === true;
}

export const sourceRules = new RuleEngine(SOURCE_MODULES);
export const conversationRules = new RuleEngine(CONVERSATION_MODULES);
