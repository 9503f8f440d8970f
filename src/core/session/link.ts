import lz from 'lz-string';
import { fromBase64, toBase64 } from '../base64';
import { LIMITS, InputError } from '../limits';
import { count } from '../text';
import { restoreSession } from './restore';
import type { Session } from './session';

const TRUNCATED = 'This link is cut short. Chat apps clip long links: ask for it again, or for a session file.';
const DAMAGED = 'This link is damaged: some of its characters were changed on the way. Ask for it again.';
const CHECKSUM_LENGTH = 8;
/** Deflate expands about a thousandfold at most, so one such step cannot overshoot the limit by much. */
const STEP_BYTES = 4096;

/** 32-bit FNV-1a, in hex. Any one changed character changes it. */
function checksum(packed: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < packed.length; at++) hash = Math.imul(hash ^ packed.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(CHECKSUM_LENGTH, '0');
}

/** A link to the page at `address` that holds a session's JSON. Undefined if no browser could open it. */
export async function writeLink(json: string, address: string): Promise<string | undefined> {
  if (json.length > LIMITS.linkBytes) return undefined;
  const plain = new Blob([json]);
  if (plain.size > LIMITS.linkBytes) return undefined;
  const deflated = await new Response(plain.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  if (deflated.byteLength > LIMITS.linkCharacters) return undefined;
  // lz-string is slow and packs worse, so it is only tried where it has a chance to fit.
  if (deflated.byteLength <= LIMITS.chatLinkCharacters) {
    const packed = lz.compressToEncodedURIComponent(json);
    const short = `${address}#lz=${packed}&c=${checksum(packed)}`;
    if (short.length <= LIMITS.chatLinkCharacters) return short;
  }
  const base64 = toBase64(new Uint8Array(deflated));
  const link = `${address}#z=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  return link.length <= LIMITS.linkCharacters ? link : undefined;
}

function unpackLz(written: string, expected: string | null): string {
  // A space is a plus sign that was read as in a form, unless the checksum shows that it is where a line was wrapped.
  const unwrapped = written.replaceAll(' ', '');
  const packed = checksum(unwrapped) === expected ? unwrapped : written.replaceAll(' ', '+');
  if (packed.length > LIMITS.lzLinkCharacters) {
    const most = count(LIMITS.lzLinkCharacters, 'character');
    throw new InputError(`This link is over the limit: the #lz= form holds at most ${most}. Use the #z= form.`);
  }
  if (expected !== null && expected.length < CHECKSUM_LENGTH) throw new InputError(TRUNCATED);
  if (expected !== null && expected !== checksum(packed)) throw new InputError(DAMAGED);
  // The library gives '' when the input ends early, and null for a code that cannot be.
  const json = packed && lz.decompressFromEncodedURIComponent(packed);
  if (json === '') throw new InputError(TRUNCATED);
  if (!json) throw new InputError(DAMAGED);
  // A code that was cut in two can read as the mark of the end.
  if (json.startsWith('{') && !json.trimEnd().endsWith('}')) throw new InputError(TRUNCATED);
  return json;
}

async function unpackDeflate(packed: string): Promise<string> {
  // A lone character after the last group of four stands for no byte.
  const bytes = fromBase64(packed.length % 4 === 1 ? packed.slice(0, -1) : packed);
  const { readable, writable } = new DecompressionStream('deflate');
  let isAllWritten = false;
  const feed = async (): Promise<void> => {
    const writer = writable.getWriter();
    for (let at = 0; at < bytes.length; at += STEP_BYTES) await writer.write(bytes.subarray(at, at + STEP_BYTES));
    isAllWritten = true;
    await writer.close();
  };
  // The same failure reaches the reader below.
  feed().catch(() => {});

  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = readable.getReader();
  for (let size = 0; size <= LIMITS.linkBytes;) {
    const { value } = await reader
      .read()
      .catch(() => Promise.reject(new InputError(isAllWritten ? TRUNCATED : DAMAGED)));
    if (!value) return new Blob(parts).text();
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new InputError(`This link is over the limit: it unpacks to more than ${LIMITS.linkBytes / 2 ** 20} MB.`);
}

/** What a link's `#…` part was before a chat app or a mailer encoded it, wrapped it or added to its end. */
function normalizeHash(hash: string): string {
  const decoded = new URLSearchParams(`=${hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get('')!;
  const [link] = decoded.replace(/[\r\n\t\u00ad\u200b]|(?<=&)amp;/g, '').split(/[|?]/, 1);
  return link!.slice(0, link!.length - /[^\w+$/-]*$/.exec(link!.slice(-16))![0].length);
}

/** The session in a link's `#…` part. Throws an `InputError` that says what is wrong with it. */
export async function readLink(hash: string): Promise<Session> {
  const [, form, packed = '', rest = ''] = /^(l?z)=?([^&]*)(.*)/s.exec(normalizeHash(hash)) ?? [];
  try {
    const json =
      form === 'lz'
        ? unpackLz(packed, new URLSearchParams(rest.replaceAll(' ', '')).get('c'))
        : await unpackDeflate(packed.replaceAll(' ', ''));
    return restoreSession(JSON.parse(json), 'This link');
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED);
  }
}
