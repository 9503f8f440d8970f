import { decodedContainer } from '../json/embedded';
import { formatJson } from '../json/format';
import { JsonNode } from '../json/node';
import { sourcePassage } from '../json/passage';
import { duplicateKeys } from '../rules/syntax/duplicates';
import { count, list } from '../text';
import { syntaxFinding, type PaneFinding } from './findings';
import { unwrap, type Unwrapped } from './unwrap';

export type Layout = 'pretty' | 'minified' | 'escaped';

/** A text in the Format pane. */
export interface FormatInput extends Unwrapped {
  findings: PaneFinding[];
  /** What it was read as, in a sentence. */
  description: string;
}

const MOST_DOCUMENTS_NAMED = 20;

function findingsOf({ roots, wrappers, syntax, invalidPart }: Unwrapped): PaneFinding[] {
  const fault = invalidPart && syntaxFinding(invalidPart, wrappers.length > 0 ? 'The text inside the string' : 'This');
  const withDuplicates = roots.filter(({ document }) => document.duplicates.length > 0).slice(0, MOST_DOCUMENTS_NAMED);
  const duplicates = withDuplicates
    .flatMap((root) => duplicateKeys(root, 'the text'))
    .map((finding) => ({ ...finding, message: finding.message.replace('is checked here', 'counts in most parsers') }));
  if (!fault) return duplicates;
  if (roots.length === 0) return [fault];
  return [{ ...fault, severity: 'warning', message: `${fault.message} It was read as ${syntax}.` }, ...duplicates];
}

export function readForFormat(text: string): FormatInput {
  const unwrapped = unwrap(sourcePassage(text));
  const { roots, wrappers, syntax, skipped } = unwrapped;
  const what = roots.length === 1 ? syntax : count(roots.length, `${syntax} document`);
  const from = wrappers.length > 0 ? `, out of ${list(wrappers, 'and then')}` : '';
  const rest = skipped?.length ? ' The text around it was passed over.' : '';
  return {
    ...unwrapped,
    findings: findingsOf(unwrapped),
    description: roots.length > 0 ? `Read ${what}${from}.${rest}` : '',
  };
}

function nestedJson(literal: string): string | undefined {
  if (!/^"(?: |\\[nrt]){0,200}(?:[{[]|\\"|\\u00[57]b)/i.test(literal)) return undefined;
  return decodedContainer(JsonNode.parse(literal) as JsonNode)?.text;
}

/** Each document in this layout. With `expandsNested`, JSON inside a string takes the place of that string. */
export function formatDocuments(roots: readonly JsonNode[], layout: Layout, expandsNested: boolean): string[] {
  return roots.map(({ text }) => {
    const json = formatJson(text, layout === 'pretty' ? '  ' : '', expandsNested ? nestedJson : undefined);
    return layout === 'escaped' ? JSON.stringify(json) : json;
  });
}
