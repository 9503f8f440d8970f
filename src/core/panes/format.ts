import { decodedContainer } from '../json/embedded';
import { formatJson } from '../json/format';
import { JsonNode } from '../json/node';
import { sourcePassage, type Passage } from '../json/passage';
import type { Finding } from '../rules/finding';
import { duplicateKeys } from '../rules/syntax/duplicates';
import { count, list } from '../text';
import { syntaxFinding } from './findings';
import { unwrap, type Unwrapped } from './unwrap';

export type Layout = 'pretty' | 'minified' | 'escaped';

/** A text in the Format pane. */
export interface FormatInput extends Unwrapped {
  findings: Finding[];
  /** The text that the findings' fixes rewrite. */
  fixTarget?: Passage;
  /** What it was read as, in a sentence. */
  description: string;
}

function findingsOf({ roots, wrappers, syntax, invalidPart }: Unwrapped): Finding[] {
  const subject = wrappers.length > 0 ? 'The text inside the string' : 'This';
  const error = invalidPart && syntaxFinding(invalidPart, subject, roots.length > 0 ? syntax : undefined);
  const duplicates = roots.flatMap((root) => duplicateKeys(root, 'the text'));
  return error ? [error, ...duplicates] : duplicates;
}

export function readForFormat(text: string): FormatInput {
  const unwrapped = unwrap(sourcePassage(text));
  const { roots, wrappers, syntax, skipped } = unwrapped;
  const what = roots.length === 1 ? syntax : count(roots.length, `${syntax} document`);
  const from = wrappers.length > 0 ? `, from ${list(wrappers, 'and then')}` : '';
  const rest = skipped?.length ? ' The text around it was skipped.' : '';
  return {
    ...unwrapped,
    findings: findingsOf(unwrapped),
    fixTarget: unwrapped.invalidPart,
    description: roots.length > 0 ? `Read ${what}${from}.${rest}` : '',
  };
}

function nestedJson(literal: string): string | undefined {
  if (!/^"(?: |\\[nrt]){0,200}(?:[{[]|\\"|\\u00[57]b)/i.test(literal)) return undefined;
  return decodedContainer(JsonNode.parse(literal) as JsonNode)?.text;
}

/** Each document in this layout. With `expandsNested`, JSON inside a string replaces that string. */
export function formatDocuments(roots: readonly JsonNode[], layout: Layout, expandsNested: boolean): string[] {
  return roots.map(({ text }) => {
    const json = formatJson(text, layout === 'pretty' ? '  ' : '', expandsNested ? nestedJson : undefined);
    return layout === 'escaped' ? JSON.stringify(json) : json;
  });
}
