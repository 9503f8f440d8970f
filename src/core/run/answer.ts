import type { Step } from '../formats/events';
import { join } from '../json/passage';
import { Payload } from '../json/payload';
import { isObject } from '../json/value';

/** The model's text after its last call: the last block if that is a JSON object, and otherwise all blocks joined. */
export function answerText(steps: readonly Step[]): Payload | undefined {
  const final = steps.slice(steps.findLastIndex(({ type }) => type !== 'text') + 1);
  const texts = final.filter((step) => step.type === 'text').filter(({ role }) => role === 'assistant');
  const lastText = texts.at(-1);
  if (!lastText) return undefined;
  const hasGap = texts.some(({ node }) => node.hasGap());
  const last = Payload.text(lastText.text, hasGap);
  return texts.length === 1 || isObject(last.node?.value)
    ? last
    : Payload.text(join(texts.map(({ text }) => text)), hasGap);
}
