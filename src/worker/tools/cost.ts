import { stringify } from '../../core/json/exact';
import type { Analysis } from '../../core/rules/analysis';

/** Byte-pair encoding is quadratic in the length of a word, so a run of letters or signs is counted in pieces. */
const PIECE = /[^]{1,2000}/g;
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** For each tool, the tokens of its name, description and input schema as compact JSON, in OpenAI's o200k_base. */
export async function tokenCounts({ tools }: Analysis): Promise<number[]> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base');
  return tools.map(({ name, description, input }) => {
    const pieces = stringify({ name, description, parameters: input?.node.exact }).match(PIECE)!;
    return pieces.reduce((sum, piece) => sum + countTokens(piece, AS_PLAIN_TEXT), 0);
  });
}
