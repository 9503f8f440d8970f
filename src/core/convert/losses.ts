import type { JsonNode } from '../json/node';
import { brief, briefMember } from '../json/wording';
import { shorten } from '../text';

/** One difference between a converted tool and the original. */
export interface Loss {
  /**
   * `loosened`: it accepts values that the original rejects. `narrowed`: the reverse.
   * `reshaped`: the host must convert calls back. `nulls`: the host must remove the nulls that strict mode adds.
   * `dropped`: something was removed that does not affect validation.
   */
  kind: 'reshaped' | 'loosened' | 'narrowed' | 'nulls' | 'dropped';
  message: string;
}

export const locationOf = (schema: JsonNode): string => shorten(schema.pointer, 200) || 'the root';
/** The location of the schema that contains a keyword. */
export const schemaLocationOf = (keyword: JsonNode): string => locationOf(keyword.parent ?? keyword);
export const describeKeyword = (keyword: JsonNode): string => `${keyword.key}: ${brief(keyword, 400)}`;

export class Losses {
  private readonly byMessage = new Map<string, Loss>();

  get all(): Loss[] {
    return [...this.byMessage.values()];
  }

  add(kind: Loss['kind'], message: string): void {
    this.byMessage.set(message, { kind, message });
  }

  /** Records that a keyword was removed, so that it is no longer enforced. */
  remove(keyword: JsonNode, why = ''): void {
    this.add('loosened', `Removed ${briefMember(keyword)} from ${schemaLocationOf(keyword)}${why}.`);
  }

  moveToDescription(keyword: JsonNode): void {
    this.add('dropped', `Moved ${describeKeyword(keyword)} of ${schemaLocationOf(keyword)} into its description.`);
  }
}
