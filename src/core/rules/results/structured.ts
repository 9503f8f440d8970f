import { isAtLeast, isBefore, REVISIONS } from '../../formats/mcp/revisions';
import { decodedContainer, jsonIn } from '../../json/embedded';
import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { isContainer, isObject, typeOf } from '../../json/value';
import type { BoundSchema } from '../../schema/validator';
import { capitalize, shorten } from '../../text';
import { checkValue } from '../checks';
import { looksLikeError } from '../explain/error-wording';
import { diagnoseSyntax } from '../explain/syntax/diagnose';
import { quoteAtEnd } from '../explain/wording';
import type { Fix } from '../finding';
import type { Problem } from '../rule';
import { defineResultRules, type ToolResult } from './tool-results';

type StructuredProblem = Problem<`results/structured-${'missing' | 'string' | 'not-object'}`>;

async function isValid(value: JsonNode, schema: BoundSchema): Promise<boolean> {
  return (await checkValue(Payload.inline(value), schema)).state === 'passed';
}

function addStructuredContent(result: JsonNode, value: JsonNode): Fix | undefined {
  // A null member may be `structuredContent` itself, which the fix would then repeat.
  if (result.children().some((member) => member.value === null)) return undefined;
  const after = `${result.text.slice(0, -1).trimEnd()},"structuredContent":${value.text}}`;
  return { title: 'Send the JSON of the text block as structuredContent', before: result.text, after };
}

/** Where the value is instead, if the result shows that. `valueInText` is set if the text block has a valid one. */
async function locateValue(
  { node, text }: ToolResult['result'],
  schema: BoundSchema,
): Promise<{ advice: string; valueInText?: JsonNode }> {
  const misspelt = node.children().find(({ key, value }) => value !== null && /^structured[\w-]*$/i.test(String(key)));
  if (misspelt)
    return { advice: `The key is spelt ${shorten(String(misspelt.key))}, which clients ignore: rename it.` };
  if (!node.has('content') && (await isValid(node, schema)))
    return {
      advice: 'The value was sent in place of the result. Put it under structuredContent, beside a content array.',
    };
  const inText = jsonIn(text);
  if (inText?.has('structuredContent'))
    return { advice: 'The complete result was serialised into a text block. Return it as it is.' };
  if (inText && (await isValid(inText, schema))) {
    const advice =
      'The matching JSON is only in the text block, which does not count. Return it as structuredContent too.';
    return { advice, valueInText: inText };
  }
  if (looksLikeError(text))
    return { advice: `Its text reads like an error, so it probably lacks isError: true${quoteAtEnd(text)}` };
  const mismatch = isContainer(inText?.value) ? 'The JSON in its text block does not fit either. ' : '';
  return {
    advice: `${mismatch}Return conforming structuredContent, set isError if the call failed, or drop the outputSchema.`,
  };
}

async function missing({ result, label, revision }: ToolResult, schema: BoundSchema): Promise<StructuredProblem[]> {
  const { advice, valueInText } = await locateValue(result, schema);
  const problem: StructuredProblem = {
    rule: 'results/structured-missing',
    // A client of an older revision does not look for the field.
    severity: isBefore(revision, REVISIONS.structuredContent) ? 'warning' : undefined,
    message: `${capitalize(label)} is a success with no structuredContent, although the tool declares an outputSchema. ${advice}`,
    place: result.node,
    schemaRule: schema.node,
    fix: async () => valueInText && addStructuredContent(result.node, valueInText),
  };
  return [problem];
}

async function notAnObject({ label, revision, check }: ToolResult, place: JsonNode): Promise<StructuredProblem[]> {
  const { state, schema } = check ?? {};
  const needsObject = isBefore(revision, REVISIONS.stateless);
  const isCertain = state === 'failed' || needsObject;
  const mayBeAnyValue = isAtLeast(revision, REVISIONS.stateless) || state === 'passed';
  const inner = decodedContainer(place);
  if (inner && (isCertain || !mayBeAnyValue)) {
    const type = typeOf(inner.value);
    let message = `structuredContent in ${label} is a string that holds a JSON ${type}. Return the ${type} itself; only the text block is serialised.`;
    if (schema)
      message += (await isValid(inner, schema))
        ? ' Parsed, it fits outputSchema.'
        : ' Even parsed, it fails outputSchema.';
    const fix = async (): Promise<Fix | undefined> =>
      diagnoseSyntax(place.passage(), { schema, wantsObject: true })?.repair();
    return [
      {
        rule: 'results/structured-string',
        severity: isCertain ? undefined : 'warning',
        message,
        pointer: '',
        place,
        fix,
      },
    ];
  }
  if (!needsObject || state === 'failed') return [];
  const isNull = place.value === null;
  const message = `structuredContent in ${label} is ${shorten(place.text, 40)}, but MCP ${revision} allows only an object. ${isNull ? 'Leave it out' : 'Wrap it, as in {"result": …}'}.`;
  return [
    { rule: 'results/structured-not-object', severity: isNull ? 'warning' : undefined, message, pointer: '', place },
  ];
}

export const structuredContent = defineResultRules(
  {
    'results/structured-missing': { severity: 'error', confirmedBy: ['no-structured-content'] },
    'results/structured-string': { severity: 'error', supersedes: ['results/text-mirror'] },
    'results/structured-not-object': { severity: 'error', supersedes: ['results/text-mirror'] },
  },
  (toolResult) => {
    const { result, check } = toolResult;
    // `mcp/shape` reports a result that is not an object.
    if (result.isError || !isObject(result.node.value) || isObject(result.structured?.value)) return [];
    if (result.structured) return notAnObject(toolResult, result.structured);
    return check?.state === 'failed' && check.schema ? missing(toolResult, check.schema) : [];
  },
);
