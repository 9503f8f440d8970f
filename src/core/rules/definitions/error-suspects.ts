import type { ProviderError, Tool } from '../../formats/events';
import type { Run } from '../../run/run';
import { TARGETS, toolBreaches } from '../../schema/targets';
import type { Breach, Target } from '../../schema/targets/target';
import { providerOfError } from './destination';

/** What a provider's own error says of a rule whose breach lies in a keyword that is missing. */
const CUES = new Map([
  ['closed', 'additionalProperties'],
  ['all-required', "'required'"],
  ['root', 'object'],
  ['wrapping', 'Missing required parameter'],
  ['schema', 'input_schema'],
  ['items', 'items'],
  ['properties', 'properties'],
  ['typed', 'type'],
  ['ref-siblings', '$ref'],
  ['property-name', 'Property keys'],
]);

const ABOUT_DEFINITIONS = /\btools[.[]|function_declarations|Invalid schema for function|toolSpec/;

export const cueOf = ({ rule, node }: Breach): string => CUES.get(rule.id) ?? String(node.key);

function targetsOf(error: ProviderError): Target[] {
  const speaker = providerOfError(error);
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
  const listed = tools.filter(({ side }) => side === 'server');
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
    if (suspects.length > 0) return suspects;
  }
  return [];
}
