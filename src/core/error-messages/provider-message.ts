import { findKnownMessage, parseMessage } from '../formats/errors/message';
import { ERROR_PATTERNS } from '../formats/errors/text-patterns';
import type { Reader } from './types';
import { isAboutToolError } from './common-wording';

/** The characters before and after the known words that may belong to the message. */
const MAX_SIDE_LENGTH = 400;
/** Matches up to the end of what a body or an SDK has before the message. */
const BEFORE_MESSAGE = /^.*(?:["']?message["']?[:=] ?["']|(?:[eE]rror|Exception|\b4\d\d)\]?(?::| -) )/;
/** The next member of a body, its end, or a stack frame. */
const AFTER_MESSAGE = /["'], ?["']\w+["']:|["'] ?\}| at \S+ \(| Traceback | ```/;

/** Finds a provider's known words in a body that is too damaged to parse, or inside an unknown wrapper. */
export const providerMessage: Reader = {
  library: 'Provider',
  *read(passage) {
    const { text } = passage;
    const known = findKnownMessage(text);
    if (!known || !(isAboutToolError(text) || ERROR_PATTERNS.message.test(text))) return;
    const from = Math.max(0, known.start - MAX_SIDE_LENGTH);
    const before = text.slice(from, known.start);
    const ownStart = text.slice(from, known.end).search(ERROR_PATTERNS.message);
    const start = from + (ownStart === -1 ? (BEFORE_MESSAGE.exec(before)?.[0].length ?? 0) : ownStart);
    const after = text.slice(known.end, known.end + MAX_SIDE_LENGTH);
    const end = known.end + (AFTER_MESSAGE.exec(after)?.index ?? after.length);
    const place = { span: () => passage.span(start, end) };
    const error = { type: 'provider-error', place, ...parseMessage(text.slice(start, end).trim()) } as const;
    if (error.causes.length > 0) yield { start, end, fault: { kind: 'rejected-request', error } };
  },
};
