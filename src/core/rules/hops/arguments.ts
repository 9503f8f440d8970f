import { decodedContainer } from '../../json/embedded';
import { WideNumber } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import type { Call } from '../../run/run';
import { list, shorten } from '../../text';
import type { CallChecks } from '../checks';
import { explainCheck } from '../explain/values/explain';
import { describeCall } from '../explain/wording';
import { defineRules, type Problem } from '../rule';
import {
  changedArguments,
  changesBetween,
  describeChange,
  describeRounding,
  isBrokenByHost,
  isRounding,
  type Change,
} from './changes';

const rule = 'hops/arguments-changed';
const MAX_LISTED = 3;
type ArgumentsProblem = Problem<typeof rule | 'hops/number-rounded'>;

/** Hosts add defaults and context, drop the nulls of strict mode and parse "5" into 5, all on purpose. */
function isRoutine({ before, after }: Change, wasValid: boolean): boolean {
  if (!before || !after) return !before || before.value === null;
  if (typeof before.value !== 'string') return before.exact instanceof WideNumber && before.value === after.value;
  if (wasValid) return false;
  return (
    before.value === after.text ||
    (isContainer(after.value) && changesBetween(decodedContainer(before), after).length === 0)
  );
}

function roundedNumbers(call: Call, changes: Change[]): ArgumentsProblem[] {
  const [first, ...others] = changes.filter(isRounding);
  if (!first) return [];
  const pointers = others.map(({ pointer }) => shorten(pointer));
  const more = others.length > 0 ? `, and so was ${list(pointers, 'and', MAX_LISTED)}` : '';
  const message = `${describeRounding(first)} between the model and the MCP server, in ${describeCall(call)}${more}. The host parsed it as a double: declare it as a string.`;
  return [{ rule: 'hops/number-rounded', message, pointer: first.pointer, place: first.after }];
}

async function otherChanges(
  call: Call,
  all: Change[],
  checks: CallChecks,
  sent: JsonNode,
): Promise<ArgumentsProblem[]> {
  const { parameters, inputSchema } = checks;
  const changes = all.filter((change): boolean => !isRounding(change));
  const unusual = changes.filter((change) => !isRoutine(change, parameters.state === 'passed'));
  const ordered = [...new Set([...unusual, ...changes])];
  const [first] = ordered;
  if (!first) return [];
  const described = ordered.map((change, index) => (index < MAX_LISTED ? describeChange(change) : ''));
  const message = `The host changed the arguments of ${describeCall(call)} between the model and tools/call: ${list(described, 'and', MAX_LISTED)}.`;
  const problem: ArgumentsProblem = { rule, message, pointer: first.pointer, place: first.after ?? sent };
  if (await isBrokenByHost(call, checks)) {
    const effect = explainCheck(inputSchema, 'arguments', call.name)[0]?.message ?? '';
    const explained = `${message} They fit inputSchema as the model wrote them, but not as sent. ${effect}`;
    return [{ ...problem, severity: 'error', message: explained.trim() }];
  }
  const isFixedByHost = parameters.state === 'failed' && inputSchema.state === 'passed';
  return [unusual.length === 0 || isFixedByHost ? { ...problem, severity: 'note' } : problem];
}

async function compareArguments(call: Call, sent: JsonNode, checks: CallChecks): Promise<ArgumentsProblem[]> {
  const { node: written, syntaxError } = call.arguments;
  if (!written) {
    const message = `The arguments of ${describeCall(call)} did not parse, and the host sent ${shorten(sent.text, 80)} to the server in their place.`;
    return syntaxError?.kind === 'empty' ? [] : [{ rule, severity: 'note', message, place: sent }];
  }
  if (isContainer(written.value) && decodedContainer(sent)) {
    const message = `The host sent the arguments of ${describeCall(call)} to the server as a string that holds JSON, but tools/call takes an object. Parse the model's text first.`;
    return [{ rule, severity: 'error', message, pointer: '', place: sent }];
  }
  const changes = changesBetween(written, sent);
  return [...roundedNumbers(call, changes), ...(await otherChanges(call, changes, checks, sent))];
}

/** Arguments that the host changed between the model and the server. */
export const argumentChanges = defineRules({
  phase: 'hop',
  needs: 'mcp',
  rules: { [rule]: { severity: 'warning' }, 'hops/number-rounded': { severity: 'error' } },
  async check({ checks }) {
    const problems: ArgumentsProblem[] = [];
    for (const [call, callChecks] of checks) {
      const sent = changedArguments(call);
      if (!sent) continue;
      for (const problem of await compareArguments(call, sent, callChecks))
        problems.push({ ...problem, call, part: 'arguments' });
    }
    return problems;
  },
});
