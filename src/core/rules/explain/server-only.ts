import type { Violation } from '../../schema/violation';
import type { CallChecks } from '../checks';

/** The violations of `inputSchema` at places where the same arguments are valid under `parameters`. */
export function serverOnlyViolations({ parameters, inputSchema }: CallChecks): readonly Violation[] {
  if (inputSchema.state !== 'failed' || parameters.state === 'unchecked') return [];
  if (parameters.state === 'passed') return inputSchema.violations;
  const [written, sent] = [parameters.value, inputSchema.value];
  const [writtenRoot, sentRoot] = [written?.node, sent?.node];
  if (!writtenRoot || !sentRoot || !sent || !written?.equals(sent)) return [];
  const invalid = new Set(parameters.violations.map(({ value }) => value.pointerIn(writtenRoot)));
  return inputSchema.violations.filter(({ value }) => !invalid.has(value.pointerIn(sentRoot)));
}
