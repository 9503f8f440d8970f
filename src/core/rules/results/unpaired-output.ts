import { decodedContainer } from '../../json/embedded';
import { explainCheck } from '../explain/values/explain';
import { VALUE_RULES } from '../explain/values/rules';
import { defineResultRules } from './tool-results';

/** Validates a result that has no request against the `outputSchema` of the only tool that is listed. */
export const unpairedOutputs = defineResultRules(VALUE_RULES, ({ result: { structured }, check, assumedTool }) =>
  assumedTool && check && structured && !decodedContainer(structured)
    ? explainCheck(check, 'output', assumedTool.name)
    : [],
);
