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

/** A syntax fault as a clause that can follow "is not JSON:". */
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
      const name = /[\r\n]/.test(character) ? 'line break' : character === '\t' ? 'tab' : 'control character';
      return `a string holds a raw ${name}, which must be written as ${quote(character).slice(1, -1)}`;
    }
    case 'unexpected': {
      const found = text.slice(offset, wordEnd(text, offset)) || String.fromCodePoint(text.codePointAt(offset)!);
      return `${found === '"' ? 'a quote' : quote(found, 24)} stands where ${EXPECTED[expected]} should be`;
    }
  }
}
