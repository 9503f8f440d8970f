import { InputError } from '../limits';
import type { OnProgress } from '../progress';
import { list } from '../text';
import { applyConfirmations } from './confirmations';
import type { Finding } from './finding';
import { PHASES, toFinding, type DeclaredFindings, type Need, type RuleModule } from './rule';
import { applySupersedes } from './supersedes';

export const RULE_FAILED = 'internal/rule-failed';

function failureOf(ids: readonly string[], error: unknown): Finding {
  const cause = error instanceof Error ? error.message : String(error);
  const message = `The check for ${list(ids, 'and', 3)} stopped with an internal error, so it may have missed problems: ${cause}. This is a bug in Callbench. Please report it.`;
  return { rule: RULE_FAILED, severity: 'error', message };
}

/** Runs a list of rule modules. The order of that list does not affect the findings or their order. */
export class RuleEngine<Input> {
  private readonly modules: readonly RuleModule<string, string, Input>[];

  constructor(modules: readonly RuleModule<string, string, Input>[]) {
    const nameOf = ({ rules }: RuleModule<string, string, Input>): string => Object.keys(rules).join();
    this.modules = modules.toSorted(
      (a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase) || (nameOf(a) < nameOf(b) ? -1 : 1),
    );
  }

  /** `contents` says which of the modules' needs the input meets. By default it meets all. */
  async run(input: Input, onProgress?: OnProgress, contents?: Record<Need, boolean>): Promise<Finding[]> {
    const findings: DeclaredFindings = new Map();
    let done = 0;
    const share = (): number => done / this.modules.length;
    for (const { rules, check, needs } of this.modules) {
      if (needs && contents && !contents[needs]) continue;
      onProgress?.('Explaining', share);
      try {
        const problems = check(input);
        // An `await` costs more than most checks of a small conversation.
        for (const problem of problems instanceof Promise ? await problems : problems) {
          const finding = toFinding(rules, problem);
          const meta = rules[problem.rule]!;
          if (meta.isForModel) finding.retry ??= finding.message;
          findings.set(finding, meta);
        }
      } catch (error) {
        if (error instanceof InputError) throw error;
        findings.set(failureOf(Object.keys(rules), error), { severity: 'error' });
      }
      done++;
    }
    if (findings.size > 1) {
      applySupersedes(findings);
      applyConfirmations(findings);
    }
    return [...findings.keys()];
  }
}
