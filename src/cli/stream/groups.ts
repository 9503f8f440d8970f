import { getOrCreate } from '../../core/collections';
import { InputError, LIMITS } from '../../core/limits';
import { LEADING_LINE, SHARED_LINE, type Ties } from '../../core/run/ties';
import { bytesOf, type Chunk, type Segment, type StreamedFile } from './chunks';

const PART_BYTES = 1 << 20;

interface ReadChunk {
  chunk: Chunk;
  owners: Int32Array;
  /** Conversations are numbered through all chunks. This is the number of the chunk's first. */
  firstId: number;
}

/** A map that forgets its oldest entries, so that memory does not grow with the file. */
class RecentMap {
  private newer = new Map<number, number>();
  private older = new Map<number, number>();

  get(key: number): number | undefined {
    return this.newer.get(key) ?? this.older.get(key);
  }

  set(key: number, value: number): void {
    if (this.newer.size >= LIMITS.streamedTurns) [this.older, this.newer] = [this.newer, new Map()];
    this.newer.set(key, value);
  }
}

/** Joins the parts of conversations that lie in several chunks, and plans how to read them again together. */
export class ConversationGroups {
  private readonly chunks: ReadChunk[] = [];
  private count = 0;
  /** A union-find forest of the conversations that have a tie to another chunk. */
  private readonly parents = new Map<number, number>();
  private readonly byKey = new Map<number, number>();
  private readonly byTurn = new RecentMap();
  private previous: { openIds: number[]; endsInError: boolean } = { openIds: [], endsInError: false };
  /** These ties matter only if their chunk is read again. */
  private readonly withinChunks: [number, number][] = [];
  private hasSharedLines = false;

  /** Whether some chunk's own result is not final. */
  get hasTies(): boolean {
    return this.parents.size > 0 || this.hasSharedLines;
  }

  /** Chunks must be added in order. */
  add(chunk: Chunk, ties: Ties): void {
    const firstId = this.count;
    this.chunks.push({ chunk, owners: ties.owners, firstId });
    this.count += ties.conversationCount;
    this.hasSharedLines ||= ties.owners.includes(SHARED_LINE);
    for (const [index, hash] of ties.needs) this.join(this.byTurn.get(hash), firstId + index);
    for (const [index, hash] of ties.keys) this.join(this.byKey.get(hash), firstId + index);
    for (const [index, hash] of ties.provides) this.byTurn.set(hash, firstId + index);
    for (const [index, hash] of ties.keys) this.byKey.set(hash, firstId + index);
    const guesses = ties.guesses.filter(([index]) => !this.parents.has(firstId + index));
    for (const [a, b] of [...ties.interleaved, ...guesses]) this.withinChunks.push([firstId + a, firstId + b]);
    if (ties.conversationCount === 0) return;
    const { openIds, endsInError } = this.previous;
    const openCount = Math.max(ties.openAtStart, Number(endsInError));
    if (openCount > 0) for (const id of openIds) this.join(id, firstId);
    for (let index = 1; index < openCount && openIds.length > 0; index++) this.join(firstId, firstId + index);
    this.previous = { openIds: ties.openAtEnd.map((index) => firstId + index), endsInError: ties.endsInError };
  }

  /** In order: the index of each chunk whose result is final, and the lines of each part that must be read again. */
  plan(files: readonly StreamedFile[]): (number | Segment[])[] {
    const isTied = this.chunks.map(
      ({ owners, firstId }) =>
        this.hasSharedLines || owners.some((owner) => owner >= 0 && this.parents.has(firstId + owner)),
    );
    for (const [a, b] of this.withinChunks) this.join(a, b);
    const groups = new Map<number, Segment[]>();
    const order: (number | Segment[])[] = [];
    const shared: Segment[] = [];
    const startGroup = (): Segment[] => order[order.push([]) - 1] as Segment[];
    this.chunks.forEach(({ chunk, owners, firstId }, index) => {
      if (!isTied[index]) return void order.push(index);
      const leadingOwner = owners.find((owner) => owner !== LEADING_LINE);
      if (leadingOwner === undefined) return void order.push(index);
      owners.forEach((lineOwner, line) => {
        const owner = lineOwner === LEADING_LINE ? leadingOwner : lineOwner;
        addLine(
          owner === SHARED_LINE ? shared : getOrCreate(groups, this.rootOf(firstId + owner), startGroup),
          chunk,
          line,
        );
      });
    });
    return packParts(order, shared, files);
  }

  private rootOf(id: number): number {
    let root = id;
    for (let parent; (parent = this.parents.get(root) ?? root) !== root;) root = parent;
    if (root !== id) this.parents.set(id, root);
    return root;
  }

  private join(a: number | undefined, b: number): void {
    if (a === undefined) return;
    const [rootA, rootB] = [this.rootOf(a), this.rootOf(b)];
    const root = Math.min(rootA, rootB);
    this.parents.set(rootA, root).set(rootB, root);
  }
}

function addLine(segments: Segment[], { file, start, end, firstLine, lineStarts }: Chunk, line: number): void {
  const [from, to] = [start + (lineStarts[line] ?? 0), start + (lineStarts[line + 1] ?? end - start)];
  const last = segments.at(-1);
  if (last?.file === file && last.end === from) last.end = to;
  else segments.push({ file, start: from, end: to, firstLine: firstLine + line });
}

/** Puts small groups together, because each part has a fixed cost. Every part also gets the shared definitions. */
function packParts(
  order: (number | Segment[])[],
  shared: Segment[],
  files: readonly StreamedFile[],
): (number | Segment[])[] {
  const parts: (number | Segment[])[] = [];
  let room = 0;
  for (const item of order) {
    const last = parts.at(-1);
    if (typeof item === 'number') {
      parts.push(item);
      continue;
    }
    const bytes = bytesOf(item);
    if (bytes > LIMITS.runCharacters && item[0]) {
      const place = `${files[item[0].file]?.name}:${item[0].firstLine}`;
      throw new InputError(
        `The conversation that starts at ${place} is ${Math.ceil(bytes / 2 ** 20)} MB of text, and one conversation holds at most ${LIMITS.runCharacters >> 20} MB. If it is really several, give each record a session_id.`,
      );
    }
    if (Array.isArray(last) && room >= bytes) {
      for (const segment of item) last.push(segment);
      room -= bytes;
    } else {
      parts.push([...shared, ...item]);
      room = Math.max(PART_BYTES, 4 * bytesOf(shared)) - bytes;
    }
  }
  for (const part of parts) if (Array.isArray(part)) part.sort((a, b) => a.file - b.file || a.start - b.start);
  return parts;
}
