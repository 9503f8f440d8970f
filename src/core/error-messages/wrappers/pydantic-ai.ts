import { defineReader } from '../patterns';
import { failedSchema, TRACEBACK_REACH, unknownTool } from './readings';

const CAUSE_ADVICE = 'Paste the exception before it in the traceback, or the messages from capture_run_messages().';

export const pydanticAi = defineReader(
  'Pydantic AI',
  ['Unknown tool name', 'Exceeded maximum'],
  [
    [/validation errors?: ```json/g, () => ({ subject: 'arguments' })],
    [
      /Unknown tool name: '([^']{1,200})'\.(?: Available tools: ((?:[\w.:/'-]{1,200}, ){0,500}[\w.:/'-]{1,200}))?/g,
      ([, tool, available]) => unknownTool(tool, available),
    ],
    // These exceptions follow the one that caused them.
    [
      /Tool '([^']{1,200})' exceeded max retries/g,
      ([, tool]) => ({ tool, isAfterFault: true, reach: TRACEBACK_REACH }),
    ],
    [
      /Exceeded maximum (?:retries \(\d+\) for (?:output|result) validation|output retries)/g,
      () => ({ subject: 'answer', isAfterFault: true, reach: TRACEBACK_REACH, ...failedSchema(CAUSE_ADVICE) }),
    ],
  ],
);
