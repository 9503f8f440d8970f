import type { McpResult } from '../../formats/events';
import type { Check } from '../checks';

/** The final result of a `tools/call`, with what is known around it. */
export interface Result {
  outcome: Extract<McpResult, { kind: 'result' }>;
  /** "the result of get_ticket (id 4)". */
  subject: string;
  revision?: string;
  /** Against `outputSchema`. */
  check?: Check;
}
