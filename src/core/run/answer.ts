import type { Step } from '../formats/events';
import { join } from '../json/passage';
import { Payload } from '../json/payload';
import { isObject } from '../json/value';

/** What the model said after its last call: its last block if that is an object by itself, and else all of them. */
export function answerText(steps: readonly Step[]): Payload | undefined {
  const final = steps.slice(steps.findLastIndex(({ type }) => type !== 'text') + 1);
  const texts = final.filter((step) => step.type === 'text').filter(({ role }) => role === 'assistant');
  if (texts.length === 0) return undefined;
  const hasGap = texts.some(({ node }) => node.hasGap());
  const last = Payload.text(texts.at(-1)!.text, hasGap);
  return texts.length === 1 || isObject(last.node?.value)
    ? last
    : Payload.text(join(texts.map(({ text }) => text)), hasGap);
}
