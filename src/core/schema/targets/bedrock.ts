import { PLAIN_RULES, STRICT_RULES, STRICT_TOTALS } from './anthropic';
import * as check from './checks';
import { BEDROCK_DOCS, disputed } from '../../formats/evidence';
import type { Condition, TargetRule, Target } from './target';

/** The rules of the model's own vendor apply on Bedrock too, but with less evidence. */
function hosted<Input>(rules: TargetRule<Input>[], only?: Condition): TargetRule<Input>[] {
  return rules.map((rule) => ({ ...rule, only, confidence: rule.confidence === 'high' ? 'medium' : rule.confidence }));
}

/** Bedrock has been seen to accept `minLength` and `maxLength`. */
const strict = STRICT_RULES.filter(({ id }) => id !== 'lengths');

export const bedrock: Target = {
  label: 'Bedrock',
  assumes: ['claude'],
  tool: [
    {
      id: 'name',
      ...BEDROCK_DOCS,
      advice: 'Use at most 64 letters, digits, underscores and hyphens.',
      find: check.toolName(/[\w-]/, 64),
    },
    { id: 'schema', ...BEDROCK_DOCS, advice: 'Put it at toolSpec.inputSchema.json.', find: check.hasSchema },
    {
      id: 'description',
      ...BEDROCK_DOCS,
      advice: 'Write one, or leave it out.',
      find: ({ description, node }) => (description === '' ? [[node, 'its description is empty']] : []),
    },
  ],
  input: [
    ...hosted(PLAIN_RULES, 'claude'),
    { id: 'root', ...disputed('Not verified'), advice: 'The root must have "type": "object".', find: check.objectRoot },
    ...hosted(strict, 'strict'),
  ],
  answer: hosted(strict),
  request: [
    {
      id: 'unique',
      ...disputed('Not verified'),
      only: 'claude',
      advice: 'Tool names must be unique.',
      find: check.repeatedNames,
    },
    ...hosted(STRICT_TOTALS, 'claude'),
  ],
};
