import { jsonIn } from '../../json/embedded';
import { equal } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isContainer, isObject } from '../../json/value';
import { capitalize, shorten } from '../../text';
import { defineResultRules } from './tool-results';

const rule = 'results/text-mirror';

/** The first scalar that both values have, but with different contents. */
function firstDifference(a: JsonNode, b: JsonNode | undefined): [JsonNode, JsonNode] | undefined {
  if (!b || isContainer(a.value) !== isContainer(b.value)) return undefined;
  if (!isContainer(a.value)) return equal(a.exact, b.exact) ? undefined : [a, b];
  for (const child of a.children()) {
    const found = firstDifference(child, b.get(child.key));
    if (found) return found;
  }
  return undefined;
}

/** Most text blocks differ only in white space, and this avoids parsing them. */
const isSameText = (a: string, b: string): boolean => a === b || a.replace(/\s+/g, '') === b.replace(/\s+/g, '');

/** Many servers put prose in the text block, so only a missing block or contradicting JSON is reported. */
export const textMirrors = defineResultRules({ [rule]: { severity: 'note' } }, ({ result, label }) => {
  const { structured, text, node, isError } = result;
  if (!structured || isError || node.hasGap()) return [];
  if (text === '' && node.has('content') && node.items('content').length === 0) {
    const message = `${capitalize(label)} has structuredContent but no text block, so a host that reads only content gives the model nothing. Send the JSON as text too.`;
    return [{ rule, message, place: node.get('content') }];
  }
  if (text[0] !== '{' || !isObject(structured.value) || isSameText(text, JSON.stringify(structured.value))) return [];
  const [value, inText] = firstDifference(structured, jsonIn(text)) ?? [];
  if (!value || !inText) return [];
  const message = `${inText.pointer} is ${shorten(value.text, 40)} in structuredContent but ${shorten(inText.text, 40)} in the text block of ${label}. Which one the model sees depends on the host.`;
  return [{ rule, message, pointer: inText.pointer, place: value }];
});
