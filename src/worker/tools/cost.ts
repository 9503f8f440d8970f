import type { Tool } from '../../core/formats/events';
import { stringify } from '../../core/json/exact';
import type { Analysis } from '../../core/rules/analysis';
import { inventoryOf } from './inventory';

export interface Cost {
  /** For each of `Analysis.tools`. */
  tokens: number[];
  /** The indexes of the tools in the last request. Undefined if no request has tools. */
  sent?: number[];
  /** The tokens of the smallest and the largest request, if not all requests have the same tools. */
  range?: [number, number];
}

/** Byte-pair encoding is quadratic in the length of a word, so the text is counted in chunks. */
const CHUNK = /[^]{1,2000}/g;
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** The tokens of each tool's name, description and input schema as compact JSON, in OpenAI's o200k_base. */
async function tokenCounts(tools: readonly Tool[]): Promise<number[]> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base');
  return tools.map(({ name, description, input }) => {
    const chunks = stringify({ name, description, parameters: input?.node.exact }).matchAll(CHUNK);
    return [...chunks].reduce((sum, [chunk]) => sum + countTokens(chunk, AS_PLAIN_TEXT), 0);
  });
}

export async function cost(analysis: Analysis): Promise<Cost> {
  const tokens = await tokenCounts(analysis.tools);
  const inventory = inventoryOf(analysis);
  const indexOf = new Map(analysis.tools.map((tool, index) => [tool, index]));
  const withTools = analysis.exchanges.filter(({ toolSet }) => toolSet?.tools.size);
  // Definitions that were pasted alone count only if there is no complete request.
  const bodies = withTools.filter(({ request }) => request?.isFullBody || request?.steps.length);
  const requests = (bodies.length > 0 ? bodies : withTools.slice(-1))
    .toSorted((a, b) => (a.origin?.index ?? 0) - (b.origin?.index ?? 0))
    .map(({ toolSet }) =>
      [...(toolSet?.tools.values() ?? [])].flatMap((tool) => indexOf.get(inventory.distinct(tool)) ?? []),
    );
  const sent = requests.at(-1);
  const last = new Set(sent);
  if (requests.every((indexes) => indexes.length === last.size && indexes.every((index) => last.has(index))))
    return { tokens, sent };
  const totals = requests.map((indexes) => indexes.reduce((sum, index) => sum + (tokens[index] ?? 0), 0));
  return { tokens, sent, range: [totals.reduce((a, b) => Math.min(a, b)), totals.reduce((a, b) => Math.max(a, b))] };
}
