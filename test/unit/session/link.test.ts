import { createHash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import lz from 'lz-string';
import { describe, expect, test } from 'vitest';
import { readSessionFile } from '../../../src/core/session/file';
import { findLinkHash } from '../../../src/core/session/find-link';
import { readLink, writeLink } from '../../../src/core/session/link';
import { serializeSession } from '../../../src/core/session/session';
import { sessionOf } from './sessions';

const noise = (length) => createHash('shake256', { outputLength: length }).digest('base64');
const linkTo = (text) => writeLink(serializeSession(sessionOf(text)), '');
const deflated = (json) => `#z=${deflateSync(json).toString('base64url')}`;
const MINIMAL = '{"version":1,"runs":[{"sources":[{"text":"é"}]}]}';

describe.each([
  { form: '#lz=', text: '日本語 \ud800 😀 {"a":1}' },
  { form: '#z=', text: `日本語 \ud800 ${noise(9000)}` },
])('a $form link', ({ form, text }) => {
  test('opens as the session that it was made from', async () => {
    const session = sessionOf(text);
    session.view = { pane: 'diff', run: 0, source: 0, call: 3 };
    session.diff.ignored = ['/a'];
    const link = await writeLink(serializeSession(session), '');
    expect(link.startsWith(form)).toBe(true);
    expect(await readLink(link)).toEqual(session);
  });

  test('opens after a chat app has encoded it, wrapped it or added to its end', async () => {
    const link = await linkTo(text);
    const mangled = [
      `#${encodeURIComponent(link.slice(1))}`,
      link.replaceAll('+', '%20').replace('&', '&amp;'),
      ...['%0D%0A', '%20', '%E2%80%8B'].map((gap) => link.replace(/.{60}/g, `$&${gap}`)),
      ...[').', '%3E', '%22', '**', '%E3%80%82', '%7Clabel', '?from=mail', '&from=mail'].map((end) => link + end),
    ];
    for (const one of mangled) expect(await readLink(one), one.slice(-80)).toEqual(sessionOf(text));
  });

  test('says that it is cut short, wherever it was cut', async () => {
    const link = await linkTo(text);
    const ends = [form.length, form.length + 1, 20, 21, 22, 23, link.length >> 1, link.length - 15, link.length - 2];
    for (const end of ends) await expect(readLink(link.slice(0, end)), `at ${end}`).rejects.toThrow('cut short');
  });

  test('is rejected when a character is changed', async () => {
    const link = await linkTo(text);
    for (const at of [form.length, 40, link.length >> 1, link.length - 14]) {
      const changed = link.slice(0, at) + (link[at] === 'A' ? 'B' : 'A') + link.slice(at + 1);
      // Node reads all input before it fails, so only the browser tests can distinguish the two errors for deflate.
      await expect(readLink(changed), `at ${at}`).rejects.toThrow(form === '#z=' ? /damaged|cut short/ : 'damaged');
    }
  });
});

test('any script can write and read both forms', async () => {
  for (const link of [`#lz=${lz.compressToEncodedURIComponent(MINIMAL)}`, deflated(MINIMAL)]) {
    expect((await readLink(link)).runs).toEqual([{ name: 'Run A', sources: [{ name: 'Paste 1', text: 'é' }] }]);
  }
  const json = inflateSync(Buffer.from((await linkTo(noise(3000))).slice(3), 'base64url'));
  expect(JSON.parse(String(json))).toEqual({ version: 1, runs: sessionOf(noise(3000)).runs });
});

test.each([
  { message: 'newer version', link: deflated('{"version":2}') },
  { message: 'runs.0.sources is missing', link: deflated('{"version":1,"runs":[{}]}') },
  { message: 'damaged', link: deflated('no JSON') },
  { message: 'damaged', link: '#z=eJ!!eJ' },
  { message: 'over the limit: it unpacks to more than 32 MB', link: deflated(Buffer.alloc(40 * 2 ** 20)) },
  { message: 'over the limit: the #lz= form', link: `#lz=${'A'.repeat(8001)}` },
])('rejects with $message', ({ message, link }) => expect(readLink(link)).rejects.toThrow(message));

test('no link is written that could not be opened', async () => {
  expect(await linkTo('é'.repeat(17 * 2 ** 20))).toBeUndefined();
  expect(await linkTo(noise(1_600_000))).toBeUndefined();
});

test('a session file is distinguished from other JSON', () => {
  expect(readSessionFile(MINIMAL).runs).toHaveLength(1);
  for (const other of ['{"version":1,"calls":[]}', '{"version":1,"runs":[{"id":1}]}', '{"version":1}\n{}']) {
    expect(readSessionFile(other)).toBeUndefined();
  }
  expect(() => readSessionFile(MINIMAL.slice(0, -3))).toThrow('cut short');
  expect(() => readSessionFile('{"version":2,"runs":[]}')).toThrow('newer version');
});

const wrap = (text, lineStart) => text.replace(/.{1,72}/g, (line) => `${lineStart}${line}\r\n`);

describe.each([
  { form: 'lz', text: noise(300) },
  { form: 'z', text: noise(3000) },
  { form: 'z', text: noise(3001) },
])('a pasted #$form= link', ({ form, text }) => {
  test.each([
    { name: 'after words', write: (link) => `see this: ${link}` },
    {
      name: 'between words',
      write: (link) => `See https://other.test/#a and ${link} and tell me what you think, thanks`,
    },
    { name: 'in brackets', write: (link) => `[Open](<${link}>).` },
    { name: 'wrapped', write: (link) => wrap(link, '') },
    { name: 'in a quoted mail', write: (link) => `Hi,\n${wrap(`it fails here ${link}`, '> > ')}\nBest regards\nKim` },
  ])('opens $name', async ({ write }) => {
    const link = `https://example.test/${await linkTo(text)}`;
    expect(link).toContain(`#${form}=`);
    expect((await readLink(findLinkHash(write(link)))).runs[0].sources[0].text).toBe(text);
  });
});

test.each(['{"content": "see https://example.test/#z=eJyr"}', 'Error at https://maps.test/#z=12', 'no link'])(
  'is input, not a link: %s',
  (text) => expect(findLinkHash(text)).toBeUndefined(),
);

test("writes no link past Firefox's limit", async () => {
  expect((await linkTo(noise(770_000))).length).toBeLessThanOrEqual(1_048_576);
  expect(await linkTo(noise(790_000))).toBeUndefined();
});
