import { defineReader } from '../patterns';
import type { Reading } from '../types';
import { TRACEBACK_REACH, unknownTool } from './readings';

/** This exception follows the one that caused it. */
const OUT_OF_RETRIES: Partial<Reading> = {
  isAfterFault: true,
  reach: TRACEBACK_REACH,
  fallback: {
    kind: 'unspecified',
    check: 'retries',
    advice: 'Paste the exception before it in the traceback, or the messages from capture_run_messages().',
  },
};

export const pydanticAi = defineReader('Pydantic AI', [
  [/validation errors?: ```json/g, () => ({ subject: 'arguments' })],
  [
    /Unknown tool name: '([^']{1,200})'\.(?: Available tools: ((?:[\w.:/'-]{1,200}, ){0,500}[\w.:/'-]{1,200}))?/g,
    ([, tool, available]) => unknownTool(tool, available),
  ],
  [/Tool '([^']{1,200})' exceeded max retries/g, ([, tool]) => ({ tool, subject: 'arguments', ...OUT_OF_RETRIES })],
  [
    /Exceeded maximum (?:retries \(\d+\) for (?:output|result) validation|output retries)/g,
    () => ({ subject: 'answer', ...OUT_OF_RETRIES }),
  ],
]);
