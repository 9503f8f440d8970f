import type { Payload } from '../../json/payload';
import { quote } from '../../text';
import { defineRules } from '../rule';
import { findInStrings } from './find-in-strings';
import { INVALID_JSON_RULES } from './invalid-json';
import { findModelJson } from './model-json';

const RULE = 'syntax/bad-escape';
const IN_RAW_TEXT = /\\[bf][a-z]{2}|"[A-Z]:\\[nrt]\w/;
const IN_PARSED_STRING = /[\b\f][a-z]{2,12}|^[A-Z]:[\n\r\t]\w{1,12}/;

function hasSuspiciousEscape({ rawText }: Payload): boolean {
  return rawText !== undefined && rawText.text.includes('\\') && IN_RAW_TEXT.test(rawText.text);
}

/** `\frac` and `C:\new` are valid JSON, but they contain a form feed and a line break that nobody intended. */
export const unintendedEscape = defineRules({
  phase: 'syntax',
  rules: { [RULE]: INVALID_JSON_RULES[RULE] },
  *check(run) {
    for (const { payload, owner, subject } of findModelJson(run, hasSuspiciousEscape)) {
      if (!owner.call || !payload.node) continue;
      const found = findInStrings(payload.node, (text) => IN_PARSED_STRING.exec(text)?.[0]);
      if (!found?.node.parent) continue;
      const { pointer } = found.node;
      const message = `${pointer} in ${subject} contains ${quote(found.match)}, where JSON reads the backslash and its letter as a control character. A backslash must be written as \\\\.`;
      yield { rule: RULE, severity: 'warning', message, retry: message, pointer, place: found.node, ...owner };
    }
  },
});
