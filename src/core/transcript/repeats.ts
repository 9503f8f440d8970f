import { floorIndex, getOrCreate } from '../collections';
import { isFromModel } from '../formats/common/steps';
import type { CallStep, ModelRequest, Step, TextStep } from '../formats/events';

const textKey = ({ text }: TextStep): string => text.text.trim();

/** Finds the texts of a history that the transcript already has. A user who says "yes" twice is shown twice. */
export class RepeatedTexts {
  /** The positions of each text, in ascending order. */
  private readonly texts = new Map<string, number[]>();
  /** The latest position of a call, by its id and by its name. */
  private readonly calls = new Map<string, number>();
  private count = 0;

  /** `isEcho` tells whether a call is the copy of an earlier one. */
  constructor(private readonly isEcho: (step: CallStep) => boolean) {}

  add(step: TextStep | CallStep): void {
    const position = this.count++;
    if (step.type === 'text') getOrCreate(this.texts, textKey(step), () => []).push(position);
    else this.calls.set(step.name, position).set(step.id ?? step.name, position);
  }

  /** The steps of a request without the repeated texts. */
  filter({ steps, continuesStored, isExcerpt }: ModelRequest, isFirstHistory: boolean): Step[] {
    const lastEcho = steps.findLastIndex((step) => step.type === 'call' && this.isEcho(step));
    // A request that has only its new messages repeats nothing but the system prompt.
    let from = continuesStored || isExcerpt ? this.count : 0;
    return steps.filter((step, index) => {
      if (step.type === 'call' && index >= lastEcho) from = index > lastEcho ? this.count : this.positionOf(step) + 1;
      if (step.type !== 'text') return true;
      // Hosts join, split and shorten the model's old texts.
      if (index < lastEcho && !isFirstHistory && isFromModel(step)) return false;
      const positions = this.texts.get(textKey(step));
      if (!positions || step.role === 'system' || index < lastEcho) return !positions;
      const floor = floorIndex(positions, from);
      const match = positions.slice(floor, floor + 2).find((position) => position >= from);
      if (match !== undefined) from = match + 1;
      return match === undefined;
    });
  }

  private positionOf({ id, name }: CallStep): number {
    return this.calls.get(id ?? name) ?? this.calls.get(name) ?? -1;
  }
}
