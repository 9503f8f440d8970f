import { lookUp } from '../../error-messages/patterns';
import type { InvalidJson, Symptom } from '../../error-messages/types';
import type { Place } from '../../json/node';
import { sourcePassage, type Passage } from '../../json/passage';
import { formatNumber, quote } from '../../text';
import type { SyntaxCause } from '../explain/syntax/cause';
import { diagnoseSyntax } from '../explain/syntax/diagnose';
import { CUT_OFF_ADVICE } from '../explain/wording';
import type { Problem } from '../rule';

export type SyntaxProblem = Problem<`syntax/${SyntaxCause['id']}`>;
type Cause = Pick<SyntaxCause, 'id' | 'clause' | 'advice'>;

/** What each symptom proves when the text is not shown. Where several causes are possible, the id is `invalid`. */
const PROOFS: Record<Symptom, Cause> = {
  empty: { id: 'empty', clause: 'the text is empty' },
  'unexpected-end': { id: 'cut-off', clause: 'it ends before the value does', advice: CUT_OFF_ADVICE },
  'empty-or-unexpected-end': {
    id: 'cut-off',
    clause: 'it is empty, or ends before the value does',
    advice:
      'It is empty if the sender left out optional arguments or params, which the receiver must accept. Otherwise a token limit or a dropped stream is the usual cause.',
  },
  'extra-data': {
    id: 'concatenated',
    clause: 'more text follows a complete value',
    advice:
      'Usually that is a second object, from two calls that were merged. It may also be prose or an extra bracket.',
  },
  'expected-key': {
    id: 'invalid',
    clause: 'a key in double quotes is missing',
    advice: 'The usual causes are a trailing comma, a comment, a key in single quotes, or a text that ends there.',
  },
  'expected-value': {
    id: 'invalid',
    clause: 'something that is not a JSON value is in the place of one',
    advice: "The usual causes are Python's True or None, a string without double quotes, or a text that ends there.",
  },
  'expected-comma': {
    id: 'invalid',
    clause: 'a value is followed by neither a comma nor a closing bracket',
    advice: 'The usual causes are an unescaped " inside a string, or a text that ends there.',
  },
  'expected-colon': {
    id: 'invalid',
    clause: 'a key is not followed by a colon',
    advice: 'The usual causes are an unescaped " inside a string, or a part of a stream that was added twice.',
  },
  'trailing-comma': { id: 'trailing-comma', clause: 'a comma comes before a closing bracket', advice: 'Remove it.' },
  'control-character': {
    id: 'raw-line-break',
    clause: 'a string contains a raw line break or another control character',
    advice: 'Write a line break as \\n.',
  },
  'bad-escape': {
    id: 'bad-escape',
    clause: 'a string contains a backslash that starts no valid escape',
    advice: 'Write a backslash as \\\\.',
  },
  'unexpected-token': { id: 'invalid', clause: 'it has a character that cannot be at its place' },
};

/** The causes that the character or word at the error proves. */
const TOKEN_PROOFS: [RegExp, Cause][] = [
  [
    /^(?:'|True|False|None)/,
    {
      id: 'python-literal',
      clause: 'it has single quotes or constants, as Python prints them',
      advice: 'Write it with json.dumps(), not str().',
    },
  ],
  [/^`/, { id: 'code-fence', clause: 'it has a Markdown code fence', advice: 'Only the JSON itself may be sent.' }],
  [/^\//, { id: 'comment', clause: 'it has a comment', advice: 'JSON has no comments.' }],
];

/** A parser reads the year of `2026-03-14 …` or `[2026-03-14 …` as a number, and stops after it. */
const OFFSETS_AFTER_YEAR: Partial<Record<Symptom, number>> = { 'extra-data': 4, 'expected-comma': 5 };
const LOG_LINE: Cause = {
  id: 'invalid',
  clause: 'it is probably a log line that starts with a date, because the error is where the year ends',
  advice: 'If an MCP client reports this, the server writes its log to stdout: send it to stderr.',
};

function causeBySymptom({ symptom = 'unexpected-token', token = '', offset }: InvalidJson): Cause {
  const isInString = symptom === 'bad-escape' || symptom === 'control-character';
  const proven = isInString ? undefined : lookUp(TOKEN_PROOFS, token);
  if (proven) return proven;
  if (offset !== undefined && offset === OFFSETS_AFTER_YEAR[symptom] && /^-?$/.test(token)) return LOG_LINE;
  if (symptom === 'expected-key' && token === '}') return PROOFS['trailing-comma'];
  if (symptom === 'extra-data' && /^[}\]]/.test(token))
    return { id: 'unbalanced', clause: `an extra ${token} follows the end of the value` };
  if (symptom === 'expected-comma' && /^[}\]]/.test(token))
    return { id: 'unbalanced', clause: `a ${token} does not match the bracket that is open` };
  if (symptom === 'expected-key' && offset === 1) {
    const clause = 'the first key is not in double quotes';
    if (/^\w/.test(token)) return { id: 'unquoted-key', clause };
    return {
      id: 'python-literal',
      clause,
      advice: "Usually it is a Python dict printed with str(), as in {'a': 1}. Write it with json.dumps().",
    };
  }
  if (symptom === 'expected-value' && offset === 0 && !token) {
    const advice = 'It is empty, or it starts with prose or a Markdown code fence.';
    return { id: 'invalid', clause: 'no JSON value starts at its first character', advice };
  }
  return PROOFS[symptom];
}

/** The start of a text shows the cause if the error is in it. The two ends together show a value that was encoded. */
function causeInExcerpt({ excerpt, symptom }: InvalidJson): Cause | undefined {
  const { start, end = '' } = excerpt ?? {};
  if (start === undefined) return undefined;
  if (symptom === 'extra-data' && start.startsWith('{') && /\w["\]]?\}$/.test(end))
    return {
      id: 'concatenated',
      clause: 'a complete object is followed by more text that ends like a second object',
      advice: 'Probably two calls were merged into one.',
    };
  if (start.startsWith("{'")) return causeBySymptom({ kind: 'invalid-json', token: "'" });
  const diagnosis = diagnoseSyntax(sourcePassage(start));
  return diagnosis && diagnosis.id !== 'cut-off' && diagnosis.id !== 'empty' ? diagnosis : undefined;
}

function toProblem({ id, clause, advice }: Cause, subject: string, more = ''): SyntaxProblem {
  const message = [
    `${subject} not ${id === 'double-encoded' ? 'a JSON object' : 'JSON'}: ${clause}.`,
    advice ?? (id === 'cut-off' && CUT_OFF_ADVICE),
    more,
  ];
  return {
    rule: `syntax/${id}`,
    message: message.filter(Boolean).join(' '),
    retry: `The JSON could not be read: ${clause}.`,
  };
}

/** Runs the syntax rules on a text that a message quotes. `subject` ends with its verb. */
export function explainText(text: Passage, subject: string): SyntaxProblem | undefined {
  const diagnosis = diagnoseSyntax(text, { wantsObject: true });
  if (!diagnosis) return undefined;
  const { pointer, place } = diagnosis;
  return { ...toProblem(diagnosis, subject), pointer, place, fix: () => diagnosis.repair() };
}

export function explainInvalidJson(fault: InvalidJson, subject: string, place: Place): SyntaxProblem {
  const explained = fault.text && explainText(fault.text, subject);
  if (explained) return explained;
  const { offset, token, excerpt } = fault;
  const stop = [token && quote(token), offset !== undefined && `offset ${formatNumber(offset)}`].filter(Boolean);
  const more = [
    excerpt?.end !== undefined && `It ends with ${quote(excerpt.end)}.`,
    stop.length > 0 && `The parser stopped at ${stop.join(', ')}.`,
    'Log the complete text and paste it to get the exact place and a fix.',
  ];
  return {
    ...toProblem(causeInExcerpt(fault) ?? causeBySymptom(fault), subject, more.filter(Boolean).join(' ')),
    place,
  };
}
