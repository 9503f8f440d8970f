import type { ErrorMessage } from '../../error-messages/types';

const isBare = ({ tool, subject, value }: ErrorMessage): boolean => !tool && !subject && !value;

/** Equal for two prints of one error. */
function signatureOf(message: ErrorMessage): string | undefined {
  const { fault } = message;
  if (fault.kind === 'invalid-json') return fault.symptom && `${fault.symptom} ${fault.offset}`;
  if (fault.kind !== 'invalid-value') return undefined;
  return JSON.stringify(fault.issues.map(({ path, words }) => [path, words]));
}

/** A traceback prints an error alone, and again inside the error that it caused. The second one says more. */
export function withoutBareCopies(messages: readonly ErrorMessage[]): ErrorMessage[] {
  const wrapped = new Set(
    messages.filter((message) => !isBare(message)).flatMap((message) => signatureOf(message) ?? []),
  );
  return messages.filter((message) => !isBare(message) || !wrapped.has(signatureOf(message) ?? ''));
}
