import { shorten } from '../text';
import { stringify } from './exact';
import type { JsonNode } from './node';

/** A value as compact JSON, short enough for a message. */
export function brief({ exact }: JsonNode, length?: number): string {
  return shorten(stringify(exact), length);
}

/** A member with its key: `"maximum": 5`. */
export function briefMember(member: JsonNode, length?: number): string {
  return `"${member.key}": ${brief(member, length)}`;
}
