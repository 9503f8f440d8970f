import { describeSyntaxError } from '../json/describe-error';
import { Lines } from '../json/lines';
import { JsonNode } from '../json/node';
import { sourcePassage } from '../json/passage';
import { isSyntaxError } from '../json/scan';
import { InputError } from '../limits';
import { trimPassage, unwrap } from '../panes/unwrap';
import type { Source } from '../read/types';
import { count, quote } from '../text';

export interface PlainValue {
  node: JsonNode;
  /** What of the text plays no part in the comparison. */
  caveats: string[];
}

/** A source as one value. Several, as in JSONL, count as an array. Throws an `InputError` that says where it is no JSON. */
export function readValue({ name, text }: Source): PlainValue {
  const whole = trimPassage(sourcePassage(text));
  const caveats: string[] = [];
  let node = JsonNode.parse(whole);
  if (isSyntaxError(node)) {
    const { roots, syntax, skipped = [], invalidPart } = unwrap(whole);
    // What starts as JSON and breaks off is no text around a smaller value.
    if (roots.length > 0 && !(skipped.length > 0 && /^(?:\{|\[(?![A-Z]|\d+[-:]))/.test(whole.text))) {
      node = roots.length > 1 ? JsonNode.parse(`[${roots.map((root) => root.text).join()}]`) : roots[0]!;
    }
    if (isSyntaxError(node)) {
      const parsed = JsonNode.parse(invalidPart ?? whole);
      const [passage, fault] = isSyntaxError(parsed) ? [invalidPart ?? whole, parsed] : [whole, node];
      const { line, column } = new Lines(text).at(passage.span(fault.offset, fault.offset).start);
      throw new InputError(
        `${name} is not JSON: ${describeSyntaxError(passage.text, fault)} (line ${line}, column ${column}).`,
      );
    }
    if (invalidPart) caveats.push(`${name} is not JSON. It was read as ${syntax}.`);
    if (roots.length > 1) caveats.push(`${name} holds ${count(roots.length, 'value')}, compared as one array.`);
    if (skipped.length > 0) caveats.push(`The text around the JSON in ${name} is not compared.`);
  }
  const [duplicate] = node.document.duplicates;
  if (duplicate) caveats.push(`${name} has ${quote(duplicate.pointer)} twice. Only the last counts.`);
  return { node, caveats };
}
