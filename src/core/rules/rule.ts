import type { Fault } from '../error-messages/types';
import type { ProblemKind } from '../formats/errors/provider-error';
import type { CheckedTraffic } from './checks';
import type { Finding, Severity } from './finding';

/** Causes come before their effects. Findings of equal severity on one call are listed in this order. */
export const PHASES = [
  'source',
  'provider-error',
  'syntax',
  'value',
  'hop',
  'conversation',
  'result',
  'protocol',
  'definition',
] as const;

/** The declaration of one rule. `OtherId` is the ids of the rules that it refers to. */
export interface RuleMeta<OtherId extends string = string> {
  /** The severity of its findings, unless a finding gives another. */
  severity: Severity;
  /** Rules whose findings are dropped when this rule reports on the same `part` of the same call, answer or `scope`. */
  supersedes?: readonly OtherId[];
  /** Like `supersedes`, for any `part`, but their messages and highest severity are merged into this rule's finding. */
  absorbs?: readonly OtherId[];
  /** The kinds of provider error that it gives the cause of. Such an error is merged into this rule's finding. */
  explains?: readonly ProblemKind[];
  /** An error message of one of these kinds about the same call confirms its finding, and gets none of its own. */
  confirmedBy?: readonly Fault['kind'][];
  /** Its findings only quote an error. They are dropped when a message in that error is explained. */
  onlyQuotesError?: boolean;
  /** Its messages are also suitable for the model, so a finding without `retry` uses its message. */
  isForModel?: boolean;
}

/** The findings of one run of the engine, in order, each with its rule's declaration. */
export type DeclaredFindings = Map<Finding, RuleMeta>;

/** What a check reports: a finding whose severity is given only where it differs from the rule's default. */
export interface Problem<Id extends string> extends Omit<Finding, 'rule' | 'severity'> {
  rule: Id;
  severity?: Severity;
}

/** `mcp`: an MCP message or definition. `replies`: a model's reply. */
export type Need = 'mcp' | 'replies';

/** One concern: its rules, and the check that reports them. To enable a module, list it in `registry.ts`. */
export interface RuleModule<Id extends string = string, OtherId extends string = string, Input = CheckedTraffic> {
  phase: (typeof PHASES)[number];
  /** Set if it reports only on traffic that has this. It is then skipped for any other conversation. */
  needs?: Need;
  /** Each id has a row in docs/rules.md. Several modules may report one id. */
  rules: Record<Id, RuleMeta<OtherId>>;
  /** Runs once per conversation, so it should return early, and without a promise, when it has nothing to check. */
  check: (input: Input) => Iterable<Problem<NoInfer<Id>>> | Promise<Iterable<Problem<NoInfer<Id>>>>;
}

/** Infers the ids from `rules`, so that `check` can report no others and the registry can verify `OtherId`. */
export function defineRules<Id extends string, OtherId extends string = never, Input = CheckedTraffic>(
  module: RuleModule<Id, OtherId, Input>,
): RuleModule<Id, OtherId, Input> {
  return module;
}

/** One declaration for several ids, to spread into `rules`. */
export function declareEach<Id extends string, OtherId extends string = never>(
  ids: readonly Id[],
  meta: RuleMeta<OtherId>,
): Record<Id, RuleMeta<OtherId>> {
  return Object.fromEntries(ids.map((id) => [id, meta])) as Record<Id, RuleMeta<OtherId>>;
}

export type RuleFinding<Id extends string> = Finding & { rule: Id };

/** Applies the rule's default severity. */
export function toFinding<Id extends string>(
  rules: Record<Id, RuleMeta>,
  problem: Problem<NoInfer<Id>>,
): RuleFinding<Id> {
  return { ...problem, severity: problem.severity ?? rules[problem.rule].severity };
}
