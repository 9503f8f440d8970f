import type { Schema } from '../formats/events';
import type { JsonNode } from '../json/node';
import type { Passage } from '../json/passage';
import type { CallChecks } from '../rules/checks';
import { diagnoseSyntax } from '../rules/explain/syntax/diagnose';
import type { Finding, Fix } from '../rules/finding';
import type { Violation } from '../schema/violation';

export interface PaneFinding extends Finding {
  /** The keyword in `inputSchema`, when the value violates it in the same way as `schemaRule` in `parameters`. */
  secondSchemaRule?: JsonNode;
}

const EMPTY_CONTAINERS: Record<string, string> = { '{': '{}', '[': '[]', '"': '""' };

/** For a text that is not a call's value, such as a schema. `readAs` is the other syntax that could read it. */
export function syntaxFinding(passage: Passage, subject: string, readAs?: string): Finding | undefined {
  const diagnosis = diagnoseSyntax(passage);
  if (!diagnosis) return undefined;
  const { id, clause, advice, place } = diagnosis;
  const before = passage.text;
  const after = id === 'cut-off' ? EMPTY_CONTAINERS[before.trimStart().charAt(0)] : undefined;
  const emptied =
    after === undefined ? undefined : { title: 'Drop the unfinished value (no value is complete)', before, after };
  const sentences = [
    `${subject} is not JSON: ${clause}.`,
    advice ?? (id === 'cut-off' && 'It is valid up to there, so look for a token limit or an incomplete copy.'),
    readAs && `It was read as ${readAs}.`,
  ];
  return {
    rule: `syntax/${id}`,
    severity: readAs ? 'warning' : 'error',
    message: sentences.filter(Boolean).join(' '),
    place,
    fix: async () => (await diagnosis.repair()) ?? emptied,
  };
}

/** The rules report a problem once. A pane shows both schemas, so it underlines the keyword in both. */
export function withSecondSchemaRules(findings: Finding[], { parameters, inputSchema }: CallChecks): PaneFinding[] {
  if (parameters.state !== 'failed' || inputSchema.state !== 'failed') return findings;
  const keyOf = ({ value, keyword, property }: Violation): string => `${keyword} ${property} ${value.pointer}`;
  const serverRules = new Map(inputSchema.violations.map((violation) => [keyOf(violation), violation.rule]));
  const matchingRules = new Map<JsonNode | undefined, JsonNode | undefined>(
    parameters.violations.map((violation) => [violation.rule, serverRules.get(keyOf(violation))]),
  );
  return findings.map((finding) => ({ ...finding, secondSchemaRule: matchingRules.get(finding.schemaRule) }));
}

/** In an editor, a syntax repair helps even if the result fails the schema: the other errors can then be found. */
export function withPartialRepairs(findings: Finding[], text: Passage, schema: Schema | undefined): Finding[] {
  if (!schema) return findings;
  const partialRepair = async (): Promise<Fix | undefined> => {
    const diagnosis = diagnoseSyntax(text);
    // Closing a cut-off text drops data, so that is offered only if the rest passes.
    const fix = diagnosis?.id === 'cut-off' ? undefined : await diagnosis?.repair();
    return fix && { ...fix, title: `${fix.title} (it then parses, but does not pass ${schema.field})` };
  };
  return findings.map(({ fix, ...finding }) => ({
    ...finding,
    fix: fix && (async () => (await fix()) ?? partialRepair()),
  }));
}
