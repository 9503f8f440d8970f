import { decodedContainer } from '../../json/embedded';
import { WideNumber } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isContainer } from '../../json/value';
import type { Call, ServerHop } from '../../run/run';
import { list, shorten } from '../../text';
import { checkValue, type CallChecks } from '../checks';
import type { Finding } from '../finding';
import { describeCall } from '../explain/wording';
import { explainCheck } from '../explain/values/explain';
import { changesBetween, describeChange, describeRounding, isRounding, type Change } from './changes';
import { hiddenRules } from './hidden-rule';

const rule = 'hops/arguments-changed';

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

function rounded(call: Call, [first, ...others]: Change[]): Finding {
  const more =
    others.length > 0
      ? `, and so was ${list(
          others.map(({ pointer }) => shorten(pointer)),
          'and',
          3,
        )}`
      : '';
  return {
    rule: 'hops/number-rounded',
    severity: 'error',
    message: `${describeRounding(first!)} between the model and the MCP server, in ${describeCall(call)}${more}. The host parsed it as a double: declare it as a string.`,
    pointer: first!.pointer,
    place: first!.after,
  };
}

function changed(call: Call, changes: Change[], { parameters, inputSchema }: CallChecks, sent: JsonNode): Finding {
  const isTelling = (change: Change): boolean => !isRoutine(change, parameters.state === 'passed');
  const telling = changes.filter(isTelling);
  const ordered = [...telling, ...changes.filter((change) => !isTelling(change))];
  const isMended = parameters.state === 'failed' && inputSchema.state === 'passed';
  const described = ordered.map((change, index) => (index < 3 ? describeChange(change) : ''));
  return {
    rule,
    severity: telling.length > 0 && !isMended ? 'warning' : 'note',
    message: `The host changed the arguments of ${describeCall(call)} between the model and tools/call: ${list(described, 'and', 3)}.`,
    pointer: ordered[0]!.pointer,
    place: ordered[0]!.after ?? sent,
  };
}

/** For a call whose arguments reached the server other than the model wrote them. */
export async function changedArguments(call: Call, { invocation }: ServerHop, checks: CallChecks): Promise<Finding[]> {
  const written = call.arguments.node;
  const sent = invocation.arguments.node!;
  if (!written) {
    const message = `The arguments of ${describeCall(call)} did not parse, and the host sent ${shorten(sent.text, 80)} to the server in their place.`;
    return call.arguments.syntaxError!.kind === 'empty' ? [] : [{ rule, severity: 'note', message, place: sent }];
  }
  if (isContainer(written.value) && decodedContainer(sent)) {
    const message = `The host sent the arguments of ${describeCall(call)} to the server as a string that holds JSON, but tools/call takes an object. Parse the model's text first.`;
    return [{ rule, severity: 'error', message, pointer: '', place: sent }];
  }
  const changes = changesBetween(written, sent);
  const roundings = changes.filter(isRounding);
  const others = changes.filter((change) => !isRounding(change));
  const findings = roundings.length > 0 ? [rounded(call, roundings)] : [];
  const change = others.length > 0 ? changed(call, others, checks, sent) : undefined;
  const { inputSchema } = checks;
  if (inputSchema.state === 'failed' && checks.parameters.state === 'passed') {
    const asWritten = await checkValue(call.arguments, inputSchema.schema!);
    if (asWritten.state === 'failed') findings.push(...hiddenRules(call, checks));
    else if (change) {
      const effect = explainCheck(inputSchema, 'arguments', call.name)[0]?.message ?? '';
      return [
        ...findings,
        {
          ...change,
          severity: 'error',
          message: `${change.message} They fit inputSchema as the model wrote them, but not as sent. ${effect}`.trim(),
        },
      ];
    }
  }
  return change ? [...findings, change] : findings;
}
