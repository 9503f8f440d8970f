import { quote } from '../text';
import type { Finding } from './finding';

/** Each is held against every other finding. */
const MOST_REFUSALS = 100;

const UNANSWERED =
  /without .?tool_result|must be followed|No tool output found|number of function|Expected toolResult|immediately after/i;
const ORPHANED =
  /unexpected .?tool.(?:use|call).id|must be a response|No tool call found|not found in|function response turn|exceeds the number/i;
const REPEATED = /unique|duplicate|already defined|single result/i;

/** How providers word the faults that our own rules find. A rule on definitions brings its own `cue`. */
const WORDINGS: [rule: RegExp, wording: RegExp][] = [
  [/\/(?:unanswered-call|late-result|wrong-result-id)$/, UNANSWERED],
  [/\/(?:orphan-result|late-result|wrong-result-id)$/, ORPHANED],
  [/\/(?:repeated-id|second-result)$|^definition\/duplicate$/, REPEATED],
  [
    /^definition\/(?:invalid|dangling-ref)$/,
    /schema is invalid|not (?:valid under|of type|a ')|reference|Invalid value/i,
  ],
  [/^definition\/name$/, /\bname\b/],
  [/^definition\/(?:invalid|refused|name)$/, /^(?:INVALID_ARGUMENT|Request contains an invalid argument\.?)$/],
  [/^(?:syntax|arguments)\//, /arguments|\.input\b|did not match schema/i],
  [/\/unknown-tool$/, /not in request\.tools/],
  [/\/tool-choice$/, /tool.?choice/i],
];

/** Whether a finding of our own is about what a provider's error says. */
function explains(own: Finding, refusal: Finding): boolean {
  const said = refusal.providerError!.message;
  if (own.severity === 'note' || own.providerError) return false;
  const isWorded = WORDINGS.some(([rule, wording]) => rule.test(own.rule) && wording.test(said));
  if (!isWorded && !(own.cue !== undefined && said.includes(own.cue))) return false;
  if (refusal.call && own.call) return refusal.call.id === own.call.id;
  const tool = refusal.tool ?? /\bfunction '([^']+)'/.exec(said)?.[1];
  const ownTool = own.tool ?? own.call?.name;
  // A host may have put its prefix before the name that the server listed.
  if (tool !== undefined && ownTool !== undefined)
    return tool === ownTool || (!refusal.tool && tool.endsWith(`_${ownTool}`));
  return own.cue === undefined || /schema|tool|invalid.arg/i.test(said);
}

/** An error whose position is in no pasted request may be about any tool, so it takes a sole suspect. */
function causeOf(refusal: Finding, findings: readonly Finding[]): Finding | undefined {
  const [first, second] = findings.filter((own) => explains(own, refusal));
  return second && refusal.rule === 'provider-error/unresolved' ? undefined : first;
}

/** Ours has the place and the mend, so it stays, and the provider's words make it certain. */
function confirmed(own: Finding, { providerError }: Finding): Finding {
  const lines = providerError!.message.split('\n');
  const line = lines.find((one) => own.cue !== undefined && one.includes(own.cue)) ?? lines[0]!;
  const message = `${own.message} The provider's error agrees: ${quote(line.replace(/^\* /, '').trim(), 200)}`;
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
