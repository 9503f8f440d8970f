import type { ProviderError, Tool } from '../../formats/events';
import type { Run } from '../../run/run';
import { TARGETS, toolBreaches } from '../../schema/targets';
import type { Breach, Target } from '../../schema/targets/target';
import { speakerOf } from './destination';

/** What a provider's own error says of a rule whose breach lies in a keyword that is missing. */
const CUES = new Map([
  ['closed', 'additionalProperties'],
  ['all-required', 'required'],
  ['items', 'items'],
  ['properties', 'properties'],
  ['typed', 'type'],
  ['ref-siblings', '$ref'],
]);

const ABOUT_DEFINITIONS = /\btools[.[]|function_declarations|Invalid schema for function|toolSpec/;

const cueOf = ({ rule, node }: Breach): string => CUES.get(rule.id) ?? String(node.key);

/** Whether a pasted error already says this of this tool, so that the finding on the error names the cause. */
export function isToldBy({ message, positions }: ProviderError, breach: Breach, tool?: Tool): boolean {
  const { rule, node, complaint } = breach;
  // An error on the request as a whole, such as a repeated name, does not say which tool it means.
  if (rule.id === 'unique') return false;
  const position =
    tool && `${tool.node.parent?.key}/${tool.node.key}/`.replace('functionDeclarations', 'function_declarations');
  if (tool && !message.includes(tool.name) && !positions.some(({ keys }) => `${keys.join('/')}/`.includes(position!)))
    return false;
  const property = /.*\/properties\/([^/]+)/.exec(node.pointer)?.[1];
  const names = rule.id === 'all-required' ? [...complaint.matchAll(/"([^"]+)"/g)].map(([, name]) => name) : [];
  return [cueOf(breach), property, ...names].every((cue) => cue === undefined || message.includes(cue));
}

function targetsOf(error: ProviderError): Target[] {
  const speaker = speakerOf(error);
  if (speaker === 'openai') return [TARGETS.openai, TARGETS['openai-strict']];
  if (speaker === 'gemini') return [TARGETS[/json_?schema/i.test(error.message) ? 'gemini-json' : 'gemini']];
  return speaker === 'anthropic' || speaker === 'bedrock' ? [TARGETS[speaker]] : [];
}

/** The listed tools that break the very rule an error speaks of, where the request that would show which is missing. */
export function suspectsOf({ tools, exchanges }: Run): { tool: Tool; label: string; breaches: Breach[] }[] {
  const error = exchanges.find(
    ({ request, error: one }) => !request?.tools && ABOUT_DEFINITIONS.test(one?.message ?? ''),
  )?.error;
  if (!error) return [];
  const listed = tools.filter(({ mount }) => mount === 'server');
  const named = listed.filter(({ name }) => error.message.includes(`${name}'`));
  for (const target of targetsOf(error)) {
    const suspects = (named.length > 0 ? named : listed)
      .map((tool) => ({
        tool,
        label: target.label,
        breaches: toolBreaches(tool, target).filter(
          (breach) => !breach.rule.effect && error.message.includes(cueOf(breach)),
        ),
      }))
      .filter(({ breaches }) => breaches.length > 0);
    if (suspects.length === 0) continue;
    return suspects.filter(
      ({ tool, breaches }) => named.length === 0 || !breaches.some((breach) => isToldBy(error, breach, tool)),
    );
  }
  return [];
}
