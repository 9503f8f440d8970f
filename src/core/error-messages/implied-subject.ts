import type { Context, Fault, Issue } from './types';

const TYPE_NAMES = ['string', 'number', 'integer', 'boolean', 'array', 'object'];

const nameOf = ({ path = [], property }: Issue): string => [...path, property ?? []].flat().join('/');

/** A path such as `content[0].text`. */
const isInContentBlock = ({ path = [] }: Issue): boolean => path[0] === 'content' && typeof path[1] === 'number';

const wantsTypeName = ({ keyword, expected }: Issue): boolean =>
  keyword === 'enum' && Array.isArray(expected) && TYPE_NAMES.every((name) => expected.includes(name));

/** Only a JSON-RPC message has `jsonrpc`, or `id` or `method` together with `result` or `error`. */
function isAboutEnvelope(issues: readonly Issue[]): boolean {
  const names = new Set(issues.map(nameOf));
  if (names.has('jsonrpc')) return true;
  return (names.has('method') || names.has('id')) && (names.has('result') || names.has('error'));
}

/** The fields that a validator names can show what it checked, when no wrapper says so. */
export function impliedByFields(fault: Fault): Pick<Context, 'subject'> & { fault?: Fault } {
  if (fault.kind !== 'invalid-value' || fault.issues.length === 0) return {};
  const { issues } = fault;
  if (isAboutEnvelope(issues)) {
    const words = issues.map((issue) => `${nameOf(issue)}: ${issue.words}`).join('; ');
    return { fault: { kind: 'stated', problem: 'envelope', words } };
  }
  if (issues.every(isInContentBlock)) return { subject: 'result' };
  return issues.every(wantsTypeName) ? { subject: 'definition' } : {};
}
