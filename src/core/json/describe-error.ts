import { LIMITS } from '../limits';
import { quote } from '../text';
import type { JsonSyntaxError } from './scan';
import { wordEnd } from './tokens';

const EXPECTED: Record<JsonSyntaxError['expected'], string> = {
  value: 'a value',
  key: 'a key in double quotes',
  colon: 'a colon',
  'comma-or-brace': 'a comma or }',
  'comma-or-bracket': 'a comma or ]',
  'rest-of-string': 'the rest of a string',
  end: 'the end of the text',
};
const CONTROL_NAMES: Record<string, string> = { '\n': 'line break', '\r': 'line break', '\t': 'tab' };

/** Describes a syntax error as a clause that can follow "is not JSON:". */
export function describeSyntaxError(text: string, { kind, offset, expected }: JsonSyntaxError): string {
  switch (kind) {
    case 'empty':
      return 'there is no text';
    case 'truncated':
      return `the text is cut off where ${EXPECTED[expected]} should follow`;
    case 'too-deep':
      return `it is nested more than ${LIMITS.nesting} levels deep`;
    case 'bad-escape':
      return `${text.slice(offset, offset + (text[offset + 1] === 'u' ? 6 : 2))} is not a JSON escape`;
    case 'control-character': {
      const character = text.charAt(offset);
      const name = CONTROL_NAMES[character] ?? 'control character';
      return `a string contains a raw ${name}, which must be written as ${quote(character).slice(1, -1)}`;
    }
    case 'unexpected': {
      const [character = ''] = text.slice(offset, offset + 2);
      const found = text.slice(offset, wordEnd(text, offset)) || character;
      return `expected ${EXPECTED[expected]} but found ${found === '"' ? 'a quote' : quote(found, 24)}`;
    }
  }
}
