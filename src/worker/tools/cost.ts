import { stringify } from '../../core/json/exact';
import type { Analysis } from '../../core/rules/analysis';

/** Byte-pair encoding is quadratic in the length of a word, so the text is counted in chunks. */
const CHUNK = /[^]{1,2000}/g;
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** For each tool, the tokens of its name, description and input schema as compact JSON, in OpenAI's o200k_base. */
export async function tokenCounts({ tools }: Analysis): Promise<number[]> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base');
  return tools.map(({ name, description, input }) => {
    const chunks = stringify({ name, description, parameters: input?.node.exact }).matchAll(CHUNK);
    return [...chunks].reduce((sum, [chunk]) => sum + countTokens(chunk, AS_PLAIN_TEXT), 0);
  });
}
