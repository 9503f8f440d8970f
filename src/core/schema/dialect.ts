import type { JsonNode } from '../json/node';

/** A draft of JSON Schema, as a number that orders them. */
export type SchemaDraft = 4 | 6 | 7 | 2019 | 2020;

export const DRAFTS: Record<SchemaDraft, { name: string; uri: string }> = {
  4: { name: 'draft-04', uri: 'http://json-schema.org/draft-04/schema' },
  6: { name: 'draft-06', uri: 'http://json-schema.org/draft-06/schema' },
  7: { name: 'draft-07', uri: 'http://json-schema.org/draft-07/schema' },
  2019: { name: 'draft 2019-09', uri: 'https://json-schema.org/draft/2019-09/schema' },
  2020: { name: 'draft 2020-12', uri: 'https://json-schema.org/draft/2020-12/schema' },
};

const NUMBERED =
  /^https?:\/\/(?:www\.)?json-schema\.org\/draft[-/](?:0?([467])|(2019)-09|(2020)-12)(?:\/schema)?\/?#?$/;
const LATEST = /^https?:\/\/(?:json-schema\.org\/schema|spec\.openapis\.org\/oas\/3\.1\/dialect\/base)#?$/;

/** The draft that a `$schema` value names, in any of its usual spellings. */
export function draftNamed(uri: string): SchemaDraft | undefined {
  const match = NUMBERED.exec(uri);
  if (match) return Number(match[1] ?? match[2] ?? match[3]) as SchemaDraft;
  return LATEST.test(uri) ? 2020 : undefined;
}

/** The draft of a root schema: 2020-12, unless `$schema` names another supported draft. */
export function draftOf(root: JsonNode): SchemaDraft {
  return draftNamed(root.string('$schema') ?? '') ?? 2020;
}
