import type { WrittenCall } from './written-call';

const PLACEHOLDER =
  /^(?:example[_-]|the[_-]|my[_-])?(?:func(?:tion)?|tool)[_-]?name[_-]?\d?$|^name[_-]of[_-]|^(?:example_function|\.+)$/i;
const EXAMPLE_PHRASE = /\b(?:example|e\.g|for instance|such as|would|how to|you (?:can|could)|to call (?:a|it))\b/i;
/** In a model's text these introduce an example. In a bug report they introduce the model's real output. */
const QUOTING_PHRASE = /\b(?:looks? like|like (?:this|so)|I (?:called|used|ran|sent)|format|syntax|template)\b/i;
const MAX_INTRODUCTION = 300;

/** Whether it is the name in a prompt's format instructions, such as `example_function_name`. */
export const isPlaceholder = (name: string): boolean => PLACEHOLDER.test(name);

function introductionOf({ passage, start }: WrittenCall, from: number): string {
  const before = passage.text.slice(Math.max(from, start - MAX_INTRODUCTION), start);
  // Words in the reasoning do not introduce what comes after it.
  return before.replace(/^[^]*<\/think>/, '');
}

/** Whether a model quotes the call to show what one looks like. Text before `from` is ignored. */
export function isExample(call: WrittenCall, from: number): boolean {
  const before = introductionOf(call, from);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (line.replaceAll('```', '').split('`').length % 2 === 0) return true;
  const { passage, family, end } = call;
  // A block of code after prose is for the reader.
  if (family.label === 'code' && /\S[^]*```/.test(before)) return true;
  if (!EXAMPLE_PHRASE.test(before) && !QUOTING_PHRASE.test(before)) return false;
  if (family.isBare) return true;
  // Markup that ends the text is a call, whatever the sentence before it says.
  const after = passage.text.slice(end, end + MAX_INTRODUCTION);
  return !/^\s*(?:$|<|\[|```<)/.test(after) || /^(?:\s*<[^<>]*>)*\s*(?:```|[\p{L}.,]+ )/u.test(after);
}

/** Whether the sentence directly before a pasted call says that it is an example. */
export function isPastedExample(call: WrittenCall, from: number): boolean {
  const before = introductionOf(call, from).replace(/[\s`]*(?:```\w*)?\s*$/, '');
  const sentence = before.slice(before.search(/[^\n]*$/)).replace(/^.*[.!?] (?=[A-Z])/, '');
  return EXAMPLE_PHRASE.test(sentence) && !/\b(?:output|returns?|got|get|wrote|respon\w+|I)\b/.test(sentence);
}
