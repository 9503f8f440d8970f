import type { Range } from '../core/json/passage';
import type { Severity } from '../core/rules/finding';

/** An underline in a text, with the message to show on hover. */
export interface Mark extends Range {
  severity: Severity;
  message: string;
}
