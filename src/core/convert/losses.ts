import { stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import { shorten } from '../words';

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

export const placeOf = (schema: JsonNode): string => shorten(schema.pointer, 200) || 'the root';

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
    const wording = `"${keyword.key}": ${shorten(stringify(keyword.exact), 60)}`;
    this.add('loosened', `Removed ${wording} from ${placeOf(keyword.parent ?? keyword)}${why}.`);
  }
}
