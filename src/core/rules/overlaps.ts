import { getOrCreate } from '../collections';
import { quote } from '../text';
import { maxSeverity, type Finding } from './finding';

/** Families of rules know nothing of each other, so two may speak of one cause. Here they become one finding. */

/** Rules whose fault makes a value fail its schema, with the rules that then report that. */
const EFFECTS = new Map([
  ['syntax/parses-but-cut', /\/required$/],
  ['syntax/template-token', /^arguments\/(?:required|type|enum)$/],
  ['mcp/call-params', /^arguments\/required$/],
]);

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

function withEffects(cause: Finding, effects: readonly Finding[]): Finding {
  const told = effects.map(({ message }) => message).join(' ');
  return {
    ...cause,
    severity: effects.reduce((severity, effect) => maxSeverity(severity, effect.severity), cause.severity),
    message: `${cause.message} As it stands: ${told}`,
    retry: told,
    pointer: cause.pointer ?? effects[0]!.pointer,
  };
}

export function withoutOverlaps(findings: Finding[]): Finding[] {
  let refusals = 0;
  const replaced = new Map<Finding, Finding | []>();
  const byOwner = new Map<unknown, Finding[]>();
  const ownerOf = ({ call, answer }: Finding): unknown => call ?? answer;
  for (const finding of findings) {
    const effect = EFFECTS.get(finding.rule);
    if (finding.providerError) {
      const own = refusals++ < MOST_REFUSALS ? causeOf(finding, findings) : undefined;
      if (own) replaced.set(finding, []).set(own, replaced.get(own) ?? confirmed(own, finding));
    } else if (effect && ownerOf(finding)) {
      if (byOwner.size === 0) for (const one of findings) getOrCreate(byOwner, ownerOf(one), () => []).push(one);
      const effects = byOwner.get(ownerOf(finding))!.filter((one) => effect.test(one.rule) && !replaced.has(one));
      for (const one of effects) replaced.set(one, []);
      if (effects.length > 0) replaced.set(finding, withEffects(finding, effects));
    }
  }
  return replaced.size === 0 ? findings : findings.flatMap((finding) => replaced.get(finding) ?? finding);
}
