import { describeSyntaxError } from '../json/describe-error';
import { Lines } from '../json/lines';
import { JsonNode } from '../json/node';
import { sourcePassage } from '../json/passage';
import { isSyntaxError } from '../json/scan';
import { InputError } from '../limits';
import { trimPassage, unwrapSlot } from '../panes/unwrap';
import type { Source } from '../read/types';
import { describeUndecodableSource } from '../rules/undecodable';
import { count, quote } from '../text';

export interface PlainValue {
  node: JsonNode;
  /** Warnings about text that was converted or is not compared. */
  caveats: string[];
  /** The source has text outside the value. */
  skipsText: boolean;
}

/** Reads a source as one value. Several values, as in JSONL, become an array. Throws an `InputError` if it is not JSON. */
export function readValue({ name, text }: Source): PlainValue {
  const full = trimPassage(sourcePassage(text));
  const caveats = describeUndecodableSource({ name, text });
  let skipsText = false;
  let node = JsonNode.parse(full);
  if (isSyntaxError(node)) {
    const { roots, syntax, skipped = [], invalidPart } = unwrapSlot(full);
    // If the text starts as JSON, report its syntax error. Do not extract a smaller value from it.
    if (roots.length > 0 && !(skipped.length > 0 && /^(?:\{|\[(?![A-Z]|\d+[-:]))/.test(full.text))) {
      node = roots.length > 1 ? JsonNode.parse(`[${roots.map((root) => root.text).join()}]`) : roots[0]!;
    }
    if (isSyntaxError(node)) {
      const parsed = JsonNode.parse(invalidPart ?? full);
      const [passage, error] = isSyntaxError(parsed) ? [invalidPart ?? full, parsed] : [full, node];
      const { line, column } = new Lines(text).at(passage.span(error.offset, error.offset).start);
      throw new InputError(
        `${name} is not JSON: ${describeSyntaxError(passage.text, error)} (line ${line}, column ${column}).`,
      );
    }
    if (invalidPart) caveats.push(`${name} is not JSON. It was read as ${syntax}.`);
    if (roots.length > 1) caveats.push(`${name} contains ${count(roots.length, 'value')}, compared as one array.`);
    skipsText = skipped.length > 0;
    if (skipsText) caveats.push(`The text around the JSON in ${name} is not compared.`);
  }
  const [duplicate] = node.document.duplicates;
  if (duplicate) caveats.push(`${name} has ${quote(duplicate.pointer)} twice. Only the last counts.`);
  return { node, caveats, skipsText };
}
