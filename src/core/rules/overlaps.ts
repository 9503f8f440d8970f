import { hasCue, lineWithCue } from '../formats/errors/message';
import type { ProblemKind } from '../formats/events';
import { quote } from '../text';
import type { Finding } from './finding';

/** Each is held against every other finding. */
const MOST_REFUSALS = 100;

/** The kinds of provider error that each of our rules can explain. A rule on definitions has its own `cue`. */
const EXPLAINED: [rule: RegExp, problem: ProblemKind][] = [
  [/\/(?:unanswered-call|late-result|wrong-result-id)$/, 'missing-result'],
  [/\/(?:orphan-result|late-result|wrong-result-id)$/, 'orphan-result'],
  [/\/(?:repeated-id|second-result)$|^definition\/duplicate$/, 'duplicate'],
  [/^definition\/(?:invalid|dangling-ref)$/, 'invalid-schema'],
  [/^definition\/name$/, 'invalid-name'],
  [/^definition\/(?:invalid|refused|name)$/, 'unexplained'],
  [/^(?:syntax|arguments)\//, 'invalid-arguments'],
  [/\/unknown-tool$/, 'unknown-tool'],
  [/\/tool-choice$/, 'tool-choice'],
];

/** Whether a finding of our own is about what a provider's error says. */
function explains(own: Finding, refusal: Finding): boolean {
  const error = refusal.providerError!;
  if (own.severity === 'note' || own.providerError) return false;
  const isSameKind = EXPLAINED.some(([rule, problem]) => error.problems.has(problem) && rule.test(own.rule));
  if (!isSameKind && !(own.cue && hasCue(error, own.cue))) return false;
  if (refusal.call && own.call) return refusal.call.id === own.call.id;
  const tool = refusal.tool ?? error.toolName;
  const ownTool = own.tool ?? own.call?.name;
  // A host may have put its prefix before the name that the server listed.
  if (tool !== undefined && ownTool !== undefined)
    return tool === ownTool || (!refusal.tool && tool.endsWith(`_${ownTool}`));
  return own.cue === undefined || error.problems.has('tools');
}

/** An error whose position is in no pasted request may be about any tool, so it takes a sole suspect. */
function causeOf(refusal: Finding, findings: readonly Finding[]): Finding | undefined {
  const [first, second] = findings.filter((own) => explains(own, refusal));
  return second && refusal.rule === 'provider-error/unresolved' ? undefined : first;
}

/** Ours has the place and the mend, so it stays, and the provider's words make it certain. */
function confirmed(own: Finding, { providerError }: Finding): Finding {
  const message = `${own.message} The provider's error agrees: ${quote(lineWithCue(providerError!, own.cue), 200)}`;
  return { ...own, severity: 'error', message };
}

/** Merges each provider error into the finding that gives its cause. */
export function withoutOverlaps(findings: Finding[]): Finding[] {
  const replaced = new Map<Finding, Finding | []>();
  for (const finding of findings.filter(({ providerError }) => providerError).slice(0, MOST_REFUSALS)) {
    const own = causeOf(finding, findings);
    if (own) replaced.set(finding, []).set(own, replaced.get(own) ?? confirmed(own, finding));
  }
  return replaced.size === 0 ? findings : findings.flatMap((finding) => replaced.get(finding) ?? finding);
}
