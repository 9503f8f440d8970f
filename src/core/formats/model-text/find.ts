import type { Passage } from '../../json/passage';
import { skipSpace } from '../../json/tokens';
import { matchAt } from '../../read/cursor';
import { quote } from '../../text';
import { withoutTemplateTokens } from '../template-tokens';
import { FAMILIES } from './families';
import { isExample, isPlaceholder } from './examples';
import type { Family, MarkupError, WrittenCall } from './written-call';

const HEADS = FAMILIES.map((family) => ({ family, head: new RegExp(family.head, 'my') }));

/** A pattern source that matches the head of each of these families. */
export const headsOf = (accepts: (family: Family) => boolean): string =>
  FAMILIES.filter(accepts)
    .map(({ head }) => head)
    .join('|');

const MARKED_HEAD = new RegExp(
  headsOf(({ isBare }) => !isBare),
  'gm',
);
const BARE_HEAD = new RegExp(
  headsOf(({ isBare }) => isBare === true),
  'gm',
);
/** Every syntax contains one of these, and searching for them is much faster than running the patterns. */
const CALL_CHARACTERS = ['<', '{', '(', '[', 'Action:'];
/** Namespaces and Kimi's call number, which are not part of the tool's name. */
const NAME_AFFIX = /^(?:functions|default_api)\.|:\d+$/g;
const BEFORE_CLOSING_TAG = /((?:(?!<tool_call>)[^]){0,500}?)(?=<\/tool_call>)/y;
const AFTER_BARE_CALL = /[)\]]*\s*(?:$|```|[;{<]|Observation:|Thought:)/y;

/** The calls after one head, and the offset after them. */
export interface CallGroup {
  calls: WrittenCall[];
  end: number;
}

/** Several families put their call between `<tool_call>` tags, and their parsers need it to be alone there. */
function wrapperError(text: string, start: number, end: number): MarkupError | undefined {
  const rest = text.endsWith('</tool_call>', end) ? undefined : matchAt(BEFORE_CLOSING_TAG, text, end)?.[1]?.trim();
  if (rest === undefined) return undefined;
  if (text.startsWith('<tool_call>', start)) {
    const isStray = !/^(?:`*|<\/\w+>|<function=[^]*)$/.test(rest);
    const clause = `${quote(rest, 40)} comes between the call and </tool_call>`;
    return isStray ? { start: skipSpace(text, end), end: BEFORE_CLOSING_TAG.lastIndex, clause } : undefined;
  }
  const isUnopened = rest === '' && !/<(?:tool_call|\/function)>\s*$/.test(text.slice(Math.max(0, start - 40), start));
  return isUnopened ? { start, end, clause: 'the opening <tool_call> is missing' } : undefined;
}

/** Reads the calls whose head starts exactly at `start`. Placeholders from format instructions are left out. */
export function readCallsAt(passage: Passage, start: number, isBare?: boolean): CallGroup {
  for (const { family, head } of HEADS) {
    const match = isBare === undefined || isBare === Boolean(family.isBare) ? matchAt(head, passage.text, start) : null;
    if (!match) continue;
    const body = family.body(passage, head.lastIndex, match[1] ?? '');
    const last = body.calls.at(-1);
    if (last && !family.isBare) last.error ??= wrapperError(passage.text, start, body.end);
    const calls = body.calls.map((call, index) => {
      const name = call.name.replace(NAME_AFFIX, '');
      return { ...call, name, start: index === 0 && !isBareJson(family) ? start : call.start, family, passage };
    });
    return {
      calls: calls.filter(({ name }) => !isPlaceholder(name)),
      end: Math.max(body.end, last?.error?.end ?? 0, start + 1),
    };
  }
  return { calls: [], end: start + 1 };
}

/** Its head is the end of the sentence before the call. */
const isBareJson = ({ label }: Family): boolean => label === 'JSON';

function findAll(passage: Passage, isBare: boolean): WrittenCall[] {
  const { text } = passage;
  const pattern = isBare ? BARE_HEAD : MARKED_HEAD;
  const found: WrittenCall[] = [];
  for (let at = 0, head; (head = matchAt(pattern, text, at));) {
    const { calls, end } = readCallsAt(passage, head.index, isBare);
    const [first] = calls;
    // The text of the previous call says nothing about this one.
    if (first && !isExample(first, found.at(-1)?.end ?? 0)) for (const call of calls) found.push(call);
    at = end;
    if (isBare && found.at(-1) === calls.at(-1) && !matchAt(AFTER_BARE_CALL, text, end) && !isAtHead(text, end))
      found.splice(found.length - calls.length);
  }
  return found;
}

function isAtHead(text: string, at: number): boolean {
  const next = text.slice(at - 1, at + 300);
  const head = matchAt(BARE_HEAD, next, 1);
  return head !== null && next.slice(1, head.index).trim() === '';
}

/** A model may draft a call in its reasoning and then discard it, so reasoning counts only if nothing follows it. */
function withoutDrafts(calls: WrittenCall[], text: string): WrittenCall[] {
  const end = text.lastIndexOf('</think>');
  if (end === -1 || calls.some((call) => call.start < end && end < call.end)) return calls;
  if (/\S/.test(withoutTemplateTokens(text.slice(end)))) return calls.filter(({ start }) => start >= end);
  return calls.map((call) => ({ ...call, isInReasoning: true }));
}

/** The calls written in a model's text. Examples that it quotes are left out. */
export function findWrittenCalls(passage: Passage): WrittenCall[] {
  const { text } = passage;
  if (!CALL_CHARACTERS.some((marker) => text.includes(marker))) return [];
  const marked = findAll(passage, false);
  const calls = marked.length > 0 ? marked : findAll(passage, true);
  return calls.length > 0 ? withoutDrafts(calls, text) : calls;
}
