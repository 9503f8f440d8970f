import { slice, type Passage } from '../../json/passage';
import { skipSpace } from '../../json/tokens';
import { matchAt } from '../../read/cursor';
import { roleOf } from '../common/steps';
import type { Step, TextStep } from '../events';
import { findWrittenCalls } from './find';
import { textNode } from './members';
import { toolTurn } from './results';

const { raw } = String;
const ROLE = 'system|developer|user|assistant|model|tool|ipython|observation';

/** The marker that starts the first turn of a rendered prompt. */
export const PROMPT_START = raw`<\|(?:im_start|start_header_id|start_of_role|start)\|>(?:system|developer|user)|<(?:\|turn|start_of_turn)>(?:system|developer|user)|<\|(?:im_)?(?:system|user)\|>|<｜(?:begin▁of▁sentence|User)｜>|\[(?:AVAILABLE_TOOLS|SYSTEM_PROMPT)\]`;

const TURN_START = new RegExp(
  [
    raw`<\|(?:im_start|start_header_id|start_of_role|start)\|>(?:${ROLE}|functions\.[\w.-]+ to=assistant)(?:<\|(?:end_header_id|end_of_role|message)\|>)?`,
    raw`<(?:\|turn|start_of_turn)>(?:${ROLE})`,
    raw`<\|(?:im_)?(?:${ROLE})\|>`,
    raw`<｜(?:begin▁of▁sentence|User|Assistant|tool▁outputs▁begin)｜>`,
    raw`\[(?:AVAILABLE_TOOLS|SYSTEM_PROMPT|/?INST)\]|\[/?TOOL_RESULTS\]`,
  ].join('|'),
  'g',
);
const TURN_END =
  /<\|(?:im_end|eo[tm](?:_id)?|end|call|return|end_of_text)\|>|<turn\|>|<end_of_turn>|<｜end▁of▁sentence｜>|<\/s>/;

/** The roles of the markers that do not contain a role's usual name. */
const OTHER_ROLES: [RegExp, string][] = [
  [/^\[\/|｜Assistant/, 'assistant'],
  [/tool|ipython|observation|functions\.|TOOL_RESULTS/, 'tool'],
  [/sentence|AVAILABLE|SYSTEM/, 'system'],
];

function roleIn(marker: string): string | undefined {
  return OTHER_ROLES.find(([pattern]) => pattern.test(marker))?.[1] ?? new RegExp(ROLE).exec(marker)?.[0];
}

export function textStep(role: string | undefined, text: Passage): TextStep {
  return { type: 'text', role: roleOf(role), text, node: textNode(text) };
}

/** Splits a prompt that a chat template rendered into its turns. `start` is at the first turn's marker. */
export function readTranscript(passage: Passage, start: number): { steps: Step[]; end: number } {
  const { text } = passage;
  const steps: Step[] = [];
  let end = start;
  let hasModelTurn = false;
  for (let marker = matchAt(TURN_START, text, start); marker;) {
    const role = roleIn(marker[0]);
    // A log has one prompt after another.
    if (role === 'system' && hasModelTurn) break;
    const from = skipSpace(text, marker.index + marker[0].length);
    const next = matchAt(TURN_START, text, from);
    const turn = slice(passage, from, next?.index ?? text.length);
    const closer = TURN_END.exec(turn.text);
    const isModel = roleOf(role) === 'assistant';
    hasModelTurn ||= isModel;
    let length = closer?.index ?? turn.text.length;
    // The last turn is often open, and the text after its calls may be the rest of a log.
    const isOpen = isModel && !closer && (!next || roleIn(next[0]) === 'system');
    if (isOpen) length = findWrittenCalls(turn).findLast(({ family }) => !family.needsMessage)?.end ?? 0;
    const content = slice(turn, 0, length);
    if (length > 0) steps.push(...(role === 'tool' ? toolTurn(content) : [textStep(role, content)]));
    end = from + length + (closer?.[0].length ?? 0);
    const isFollowed = next && (!closer || next.index - end < 40);
    marker = isFollowed ? next : null;
  }
  return { steps, end };
}
