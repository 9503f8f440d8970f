import { isBefore, isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import { decodedContainer, jsonIn } from '../../json/embedded';
import { equal } from '../../json/exact';
import { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { isContainer, isObject, typeOf } from '../../json/value';
import type { BoundSchema } from '../../schema/validator';
import { capitalize, shorten } from '../../text';
import { checkValue } from '../checks';
import { looksLikeError } from '../explain/error-text';
import type { Finding } from '../finding';
import { quoteAtEnd } from '../explain/wording';
import { diagnoseSyntax } from '../explain/syntax/diagnose';
import type { Result } from './result';

const ONLY_IN_TEXT =
  'The matching JSON is only in the text block, which does not count. Return it as structuredContent too.';

async function fits(value: JsonNode, schema: BoundSchema): Promise<boolean> {
  return (await checkValue(Payload.inline(value), schema)).state === 'passed';
}

/** Where the value went instead, if that can be seen. */
async function whereInstead(
  { node, text }: Result['outcome'],
  inText: JsonNode | undefined,
  schema: BoundSchema,
): Promise<string> {
  const stray = node.children().find(({ key, value }) => value !== null && /^structured[\w-]*$/i.test(String(key)));
  if (stray) return `The key is spelt ${shorten(String(stray.key))}, which clients ignore: rename it.`;
  if (!node.has('content') && (await fits(node, schema)))
    return 'The value stands in place of the result. Put it under structuredContent, beside a content array.';
  if (inText?.has('structuredContent')) return 'The whole result was serialised into a text block. Return it as it is.';
  if (inText && (await fits(inText, schema))) return ONLY_IN_TEXT;
  if (looksLikeError(text))
    return `Its text reads like an error, so it probably lacks isError: true${quoteAtEnd(text)}`;
  const misfit = isContainer(inText?.value) ? 'The JSON in its text block does not fit either. ' : '';
  return `${misfit}Return conforming structuredContent, set isError if the call failed, or drop the outputSchema.`;
}

async function missing({ outcome, subject, revision }: Result, schema: BoundSchema): Promise<Finding> {
  const { node, text } = outcome;
  const inText = jsonIn(text);
  const advice = await whereInstead(outcome, inText, schema);
  return {
    rule: 'results/structured-missing',
    // The field is newer than such a connection, whose client will not look for it.
    severity: isBefore(revision, REVISIONS.structuredContent) ? 'warning' : 'error',
    message: `${capitalize(subject)} is a success with no structuredContent, although the tool declares an outputSchema. ${advice}`,
    place: node,
    schemaRule: schema.node,
    fix: async () => {
      if (!inText || advice !== ONLY_IN_TEXT || node.children().some(({ value }) => value === null)) return undefined;
      const before = node.text;
      const after = `${before.slice(0, -1).trimEnd()},"structuredContent":${inText.text}}`;
      return { title: 'Send the JSON of the text block as structuredContent', before, after };
    },
  };
}

async function stringified(
  { subject, check }: Result,
  structured: JsonNode,
  inner: JsonNode,
  isCertain: boolean,
): Promise<Finding> {
  const schema = check?.schema;
  const effect = !schema
    ? ''
    : (await fits(inner, schema))
      ? ' Parsed, it fits outputSchema.'
      : ' Even parsed, it fails outputSchema.';
  const type = typeOf(inner.value);
  return {
    rule: 'results/structured-string',
    severity: isCertain ? 'error' : 'warning',
    message: `structuredContent in ${subject} is a string that holds a JSON ${type}. Return the ${type} itself; only the text block is serialised.${effect}`,
    pointer: '',
    place: structured,
    fix: () => diagnoseSyntax(structured.passage(), { schema, wantsObject: true })!.repair(),
  };
}

/** For a successful result whose `structuredContent` is absent or is not an object. */
export async function checkStructuredContent(result: Result): Promise<Finding | undefined> {
  const { outcome, subject, revision, check } = result;
  const { structured } = outcome;
  if (!structured) return check?.schema && missing(result, check.schema);
  const isFailed = check?.state === 'failed';
  const wantsObject = isBefore(revision, REVISIONS.stateless);
  const inner = decodedContainer(structured);
  const isAnyValueFine = isAtLeast(revision, REVISIONS.stateless) || check?.state === 'passed';
  if (inner && (isFailed || wantsObject || !isAnyValueFine))
    return stringified(result, structured, inner, isFailed || wantsObject);
  if (!wantsObject || isFailed) return undefined;
  const isNull = structured.value === null;
  return {
    rule: 'results/structured-not-object',
    severity: isNull ? 'warning' : 'error',
    message: `structuredContent in ${subject} is ${shorten(structured.text, 40)}, but MCP ${revision} allows only an object. ${isNull ? 'Leave it out' : 'Wrap it, as in {"result": …}'}.`,
    pointer: '',
    place: structured,
  };
}

/** The first scalar that two values both have and disagree on. */
function contradiction(a: JsonNode, b: JsonNode | undefined): [JsonNode, JsonNode] | undefined {
  if (!b || isContainer(a.value) !== isContainer(b.value)) return undefined;
  if (!isContainer(a.value)) return equal(a.exact, b.exact) ? undefined : [a, b];
  for (const child of a.children()) {
    const found = contradiction(child, b.get(child.key));
    if (found) return found;
  }
  return undefined;
}

/** Most mirrors differ in layout at most, and then need no parsing. */
function isSameText(a: string, b: string): boolean {
  return a === b || a.replace(/\s+/g, '') === b.replace(/\s+/g, '');
}

/** Many servers put prose in the text block, so only its absence or a contradiction is worth a word. */
export function staleMirror({ outcome: { structured, text, node, isError }, subject }: Result): Finding | undefined {
  if (!structured || isError || node.hasGap()) return undefined;
  const note = { rule: 'results/text-mirror', severity: 'note' } as const;
  if (text === '' && node.has('content') && node.items('content').length === 0) {
    const message = `${capitalize(subject)} has structuredContent but no text block, so a host that reads only content gives the model nothing. Send the JSON as text too.`;
    return { ...note, message, place: node.get('content') };
  }
  if (text[0] !== '{' || !isObject(structured.value) || isSameText(text, JSON.stringify(structured.value)))
    return undefined;
  const [value, mirrored] = contradiction(structured, jsonIn(text)) ?? [];
  if (!value || !mirrored) return undefined;
  const { pointer } = mirrored;
  const message = `${pointer} is ${shorten(value.text, 40)} in structuredContent but ${shorten(mirrored.text, 40)} in the text block of ${subject}. Which one the model sees depends on the host.`;
  return { ...note, message, pointer, place: value };
}
