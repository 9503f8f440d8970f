import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { paste, rpc } from '../support';
import { SECRET_FORMS } from './secret-forms';
import { secret } from './secrets';
import { masked } from './sessions';

const RANDOM = [secret(3, 30), '9f3c1a7be04d52c8a6f1d97b3e5a0c42', '3f2b8c1e-7a4d-4e9b-b1c6-52d8e0a9f7c3'];
const PASSWORDS = ['Tr0ub4dor9', 'Winter2031!x', 'kP7#vq2$Lm9z', 'Blu3(f1sh)Gate'];
const VALUES = {
  random: RANDOM,
  password: [...PASSWORDS, ...RANDOM],
  word: ['marzipanotter', ...PASSWORDS, ...RANDOM],
};

const piecesOf = (value) => Array.from({ length: value.length - 4 }, (_, at) => value.slice(at, at + 5));
const asResult = (text) => paste(rpc.call(1, 'read', {}), rpc.result(1, { content: [{ type: 'text', text }] }));

describe.each(Object.entries(SECRET_FORMS))('no part of a secret of the kind %s remains', (kind, forms) => {
  test.each(forms)('%j', (form) => {
    const leaks = VALUES[kind].flatMap((value) => {
      const text = form.replace('§', () => value);
      return [masked(text), masked(asResult(text))].filter((out) => piecesOf(value).some((part) => out.includes(part)));
    });
    expect(leaks).toEqual([]);
  });
});

const [LOWER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
const UPPER = LOWER.toUpperCase();

test.each([
  { name: 'letters and digits', alphabet: LOWER + UPPER + DIGITS, maxShare: 0.015 },
  { name: 'lower case and digits', alphabet: LOWER + DIGITS, maxShare: 0.015 },
  { name: 'base32', alphabet: `${UPPER}234567`, maxShare: 0.015 },
  { name: 'letters', alphabet: LOWER + UPPER, maxShare: 0.015 },
  { name: 'base64url', alphabet: `${LOWER}${UPPER}${DIGITS}-_`, maxShare: 0.03 },
  { name: 'symbols', alphabet: `${LOWER}${UPPER}${DIGITS}!@#$%^&*`, maxShare: 0.03 },
])('unnamed tokens of 12 to 20 characters are masked: $name', ({ alphabet, maxShare }) => {
  const tokens = Array.from({ length: 900 }, (_, seed) => {
    const bytes = createHash('shake256', { outputLength: 12 + (seed % 9) })
      .update(`${seed}`)
      .digest();
    return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('');
  });
  const text = masked(tokens.join('\n'));
  expect(tokens.filter((token) => text.includes(token)).length / tokens.length).toBeLessThan(maxShare);
});
