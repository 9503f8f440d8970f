import lz from 'lz-string';
import { fromBase64, toBase64 } from '../base64';
import { LIMITS, InputError } from '../limits';
import { count } from '../text';
import { percentDecode } from './percent-decode';
import { restoreSession } from './restore';
import type { Session } from './session';

const TRUNCATED = 'This link is cut short. Chat apps truncate long links: ask for it again, or for a session file.';
const DAMAGED = 'This link is damaged: some of its characters were changed. Ask for it again.';
const CHECKSUM_LENGTH = 8;
/** Deflate expands data at most about 1,000 times, so one chunk of this size cannot exceed the limit by much. */
const UNPACK_CHUNK_BYTES = 4096;
const PACK_CHUNK_BYTES = 1 << 18;
/** Base64 writes three bytes as four characters. */
const MAX_PACKED_BYTES = (LIMITS.linkCharacters * 3) / 4;

interface TransformOptions {
  chunkBytes: number;
  maxBytes: number;
  toError?: (error: unknown, isAllWritten: boolean) => unknown;
}

/** 32-bit FNV-1a, in hex. It detects any change of a single character. */
function checksum(packed: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < packed.length; at++) hash = Math.imul(hash ^ packed.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(CHECKSUM_LENGTH, '0');
}

/** The output of a stream for these bytes. It stops, and returns undefined, as soon as that exceeds `maxBytes`. */
async function transform(
  bytes: Uint8Array<ArrayBuffer>,
  { readable, writable }: CompressionStream | DecompressionStream,
  { chunkBytes, maxBytes, toError = (error) => error }: TransformOptions,
): Promise<Blob | undefined> {
  let isAllWritten = false;
  const feed = async (): Promise<void> => {
    const writer = writable.getWriter();
    for (let at = 0; at < bytes.length; at += chunkBytes) await writer.write(bytes.subarray(at, at + chunkBytes));
    isAllWritten = true;
    await writer.close();
  };
  // The reader below receives the same error and reports it.
  feed().catch(() => {});

  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = readable.getReader();
  for (let size = 0; size <= maxBytes;) {
    const { value } = await reader.read().catch((error: unknown) => Promise.reject(toError(error, isAllWritten)));
    if (!value) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** A link to the page at `address` with a session's JSON in it. Undefined if it is too long for a browser. */
export async function writeLink(json: string, address: string): Promise<string | undefined> {
  if (json.length > LIMITS.linkBytes) return undefined;
  const plain = new TextEncoder().encode(json);
  if (plain.length > LIMITS.linkBytes) return undefined;
  const options = { chunkBytes: PACK_CHUNK_BYTES, maxBytes: MAX_PACKED_BYTES };
  const deflated = await transform(plain, new CompressionStream('deflate'), options);
  if (!deflated) return undefined;
  // lz-string is slow and compresses less than deflate, so try it only when the result might fit.
  if (deflated.size <= LIMITS.chatLinkCharacters) {
    const packed = lz.compressToEncodedURIComponent(json);
    const short = `${address}#lz=${packed}&c=${checksum(packed)}`;
    if (short.length <= LIMITS.chatLinkCharacters) return short;
  }
  const base64 = toBase64(new Uint8Array(await deflated.arrayBuffer()));
  const link = `${address}#z=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  return link.length <= LIMITS.linkCharacters ? link : undefined;
}

function unpackLz(written: string, expected: string | undefined): string {
  // A space is either a plus sign that was form-decoded or an added line wrap. The checksum shows which.
  const unwrapped = written.replaceAll(' ', '');
  const packed = checksum(unwrapped) === expected ? unwrapped : written.replaceAll(' ', '+');
  if (packed.length > LIMITS.lzLinkCharacters) {
    const max = count(LIMITS.lzLinkCharacters, 'character');
    throw new InputError(`This link is over the limit: the #lz= form allows at most ${max}. Use the #z= form.`);
  }
  if (expected !== undefined && expected.length < CHECKSUM_LENGTH) throw new InputError(TRUNCATED);
  if (expected !== undefined && expected !== checksum(packed)) throw new InputError(DAMAGED);
  // lz-string returns '' for truncated input, and null for an invalid code.
  const json = packed && lz.decompressFromEncodedURIComponent(packed);
  if (json === '') throw new InputError(TRUNCATED);
  if (!json) throw new InputError(DAMAGED);
  // A truncated code can look like the end marker, and then lz-string returns incomplete JSON.
  if (json.startsWith('{') && !json.trimEnd().endsWith('}')) throw new InputError(TRUNCATED);
  return json;
}

async function unpackDeflate(packed: string): Promise<string> {
  // A single character after the last group of four is invalid base64. It means that the link was truncated.
  const bytes = fromBase64(packed.length % 4 === 1 ? packed.slice(0, -1) : packed);
  const unpacked = await transform(bytes, new DecompressionStream('deflate'), {
    chunkBytes: UNPACK_CHUNK_BYTES,
    maxBytes: LIMITS.linkBytes,
    toError: (_, isAllWritten) => new InputError(isAllWritten ? TRUNCATED : DAMAGED),
  });
  if (unpacked) return unpacked.text();
  throw new InputError(`This link is over the limit: it unpacks to more than ${LIMITS.linkBytes / 2 ** 20} MB.`);
}

/** Words that follow a pasted link look like its wrapped lines, so it is tried again without them. */
async function unpackDeflateBeforeWords(written: string): Promise<string> {
  const parts = written.split(' ');
  const minParts = Math.max(parts.length - LIMITS.wordsAfterLink, 1);
  let firstError: unknown;
  for (let length = parts.length; length >= minParts; length--) {
    try {
      return await unpackDeflate(parts.slice(0, length).join(''));
    } catch (error) {
      // Extra data can be reported as damage or as a missing end. Only the size limit is final.
      if (error instanceof InputError && ![DAMAGED, TRUNCATED].includes(error.message)) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
}

/** Undoes what chat and mail apps do to a link's hash: percent-encoding, line wrapping and trailing punctuation. */
function normalizeHash(hash: string): string {
  const link = percentDecode(hash.slice(1))
    .replace(/[\r\n\t\u00ad\u200b]|(?<=&)amp;/g, '')
    .replace(/[|?].*/s, '');
  return link.replace(/[^\w+$/-]{1,16}$/, '');
}

/** The session in a link's `#…` part. Throws an `InputError` that says what is wrong with it. */
export async function readLink(hash: string): Promise<Session> {
  const [, form, packed = '', rest = ''] = /^(l?z)=?([^&]*)(.*)/s.exec(normalizeHash(hash)) ?? [];
  try {
    const json =
      form === 'lz'
        ? unpackLz(packed, new URLSearchParams(rest.replaceAll(' ', '')).get('c')?.slice(0, CHECKSUM_LENGTH))
        : await unpackDeflateBeforeWords(packed);
    return restoreSession(JSON.parse(json), 'This link');
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED);
  }
}
