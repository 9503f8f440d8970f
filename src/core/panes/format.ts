import { decodedContainer } from '../json/embedded';
import { formatJson } from '../json/format';
import { JsonNode } from '../json/node';
import { sourcePassage, type Passage } from '../json/passage';
import type { Finding, Fix } from '../rules/finding';
import { duplicateKeys } from '../rules/syntax/duplicates';
import { count, list } from '../text';
import type { CutString } from './cut-string';
import { syntaxFinding } from './findings';
import { unwrapSlot, type UnwrappedSlot } from './unwrap';

export type Layout = 'pretty' | 'minified' | 'escaped';

/** A text in the Format pane. */
export interface FormatInput extends UnwrappedSlot {
  findings: Finding[];
  /** The text that the findings' fixes rewrite. */
  fixTarget?: Passage;
  /** What it was read as, in a sentence. */
  description: string;
}

/** The finding is about the JSON inside the string, and its fix also closes the string. */
function cutStringFinding(passage: Passage, { key, content }: CutString): Finding {
  const inner = /\S/.test(content.text) ? unwrapSlot(content, ['a quoted string']) : undefined;
  const found =
    inner?.roots.length === 0 && inner.invalidPart?.text === content.text.trim() ? syntaxErrorOf(inner) : undefined;
  const fix = async (): Promise<Fix | undefined> => {
    const innerFix = found ? await found.fix?.() : { title: 'Close the string', after: content.text };
    return innerFix && { title: innerFix.title, before: passage.text, after: key + JSON.stringify(innerFix.after) };
  };
  if (found) return { ...found, fix };
  const { length } = passage.text;
  const place = { span: () => passage.span(length - 1, length) };
  const message = 'This is not JSON: the text is cut off before the closing quote of the string.';
  return { rule: 'syntax/cut-off', severity: 'error', message, place, fix };
}

function syntaxErrorOf({ roots, wrappers, syntax, invalidPart, cutString }: UnwrappedSlot): Finding | undefined {
  if (!invalidPart) return undefined;
  if (cutString) return cutStringFinding(invalidPart, cutString);
  const subject = wrappers.length > 0 ? 'The text inside the string' : 'This';
  return syntaxFinding(invalidPart, subject, roots.length > 0 ? syntax : undefined);
}

export function readForFormat(text: string): FormatInput {
  const read = unwrapSlot(sourcePassage(text));
  // Output for broken JSON would hide the mistake.
  const unwrapped = read.invalidPart && read.syntax === 'JSON' ? { ...read, roots: [] } : read;
  const { roots, wrappers, syntax, skipped, invalidPart } = unwrapped;
  const error = syntaxErrorOf(unwrapped);
  const duplicates = roots.flatMap((root) => duplicateKeys(root, 'the text'));
  const what = roots.length === 1 ? syntax : count(roots.length, invalidPart ? 'document' : `${syntax} document`);
  const from = wrappers.length > 0 ? `, from ${list(wrappers, 'and then')}` : '';
  const rest = skipped?.length ? ' The text around it was skipped.' : '';
  return {
    ...unwrapped,
    findings: error ? [error, ...duplicates] : duplicates,
    fixTarget: invalidPart,
    description: roots.length > 0 ? `Detected: ${what}${from}.${rest}` : '',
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
