import { describe, expect, test } from 'vitest';
import { paste, rpc } from '../support';
import { SECRET_FORMS } from './secret-forms';
import { secret } from './secrets';
import { masked } from './sessions';

const RANDOM = [secret(3, 30), '9f3c1a7be04d52c8a6f1d97b3e5a0c42', '3f2b8c1e-7a4d-4e9b-b1c6-52d8e0a9f7c3'];
const PASSWORDS = ['Tr0ub4dor9', 'Winter2031!x', 'kP7#vq2$Lm9z', 'Blu3(f1sh)Gate'];
const VALUES = { random: RANDOM, password: [...PASSWORDS, ...RANDOM], word: ['marzipanotter', ...PASSWORDS, ...RANDOM] };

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
