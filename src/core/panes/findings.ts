import type { JsonNode } from '../json/node';
import type { Passage } from '../json/passage';
import type { Finding, Fix } from '../rules/finding';
import { diagnoseSyntax, type SyntaxOptions } from '../rules/explain/syntax/diagnose';

/** A finding on a hand-pasted text. */
export interface PaneFinding extends Finding {
  /** The text that `fix` rewrites. */
  fixTarget?: Passage;
  /** The keyword that was broken, in each schema that the value breaks in this way. */
  rules?: { slot: number; node: JsonNode }[];
}

/** Why a text is not JSON, or with `wantsObject` why it is no object. `subject` is such as "The value". */
export function syntaxFinding(passage: Passage, subject: string, options: SyntaxOptions = {}): PaneFinding | undefined {
  const diagnosis = diagnoseSyntax(passage, options);
  if (!diagnosis) return undefined;
  const { id, clause, advice, place } = diagnosis;
  const isCut = id === 'cut-off';
  const message = `${subject} is not ${options.wantsObject && id === 'double-encoded' ? 'a JSON object' : 'JSON'}: ${clause}.`;
  const more = advice ?? (isCut ? 'All before that is sound, so look for a token limit or an incomplete copy.' : '');
  return {
    rule: `syntax/${id}`,
    severity: 'error',
    message: `${message} ${more}`.trimEnd(),
    retry: `The JSON could not be read: ${clause}.`,
    place,
    fixTarget: passage,
    // Closing a cut text drops something, so that is offered only where the rest passes.
    fix: async () => (await diagnosis.repair()) ?? (isCut ? undefined : partialRepair(passage, options)),
  };
}

/** A repair that gives JSON, so that the editor can go on to the value's other faults. */
async function partialRepair(passage: Passage, { schema, wantsObject }: SyntaxOptions): Promise<Fix | undefined> {
  const fix = schema && (await diagnoseSyntax(passage, { wantsObject })!.repair());
  return fix && { ...fix, title: `${fix.title} (it then parses, but does not pass ${schema.field})` };
}
