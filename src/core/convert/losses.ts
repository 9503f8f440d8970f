import type { JsonNode } from '../json/node';
import { briefMember } from '../json/wording';
import { shorten } from '../text';

/** One way in which a converted tool is not the original. */
export interface Loss {
  /**
   * `loosened`: it accepts values that the original refuses. `narrowed`: the reverse.
   * `reshaped`: the host must translate calls back. `nulls`: the host must drop strict mode's nulls.
   * `dropped`: it has no bearing on values.
   */
  kind: 'reshaped' | 'loosened' | 'narrowed' | 'nulls' | 'dropped';
  message: string;
}

export const locationOf = (schema: JsonNode): string => shorten(schema.pointer, 200) || 'the root';

export class Losses {
  private readonly byMessage = new Map<string, Loss>();

  get all(): Loss[] {
    return [...this.byMessage.values()];
  }

  add(kind: Loss['kind'], message: string): void {
    this.byMessage.set(message, { kind, message });
  }

  /** Records that a keyword is gone, and with it what it enforced. */
  remove(keyword: JsonNode, why = ''): void {
    this.add('loosened', `Removed ${briefMember(keyword)} from ${locationOf(keyword.parent ?? keyword)}${why}.`);
  }
}
