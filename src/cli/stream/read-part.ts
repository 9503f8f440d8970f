import { readSync } from 'node:fs';
import { floorIndex, groupBy } from '../../core/collections';
import { decodeFile } from '../../core/read/decode';
import type { Source } from '../../core/read/types';
import { bytesOf, lineStartsIn, type Segment, type StreamedFile } from './chunks';

/** Reused, because the garbage collector is late to free a buffer. */
let buffer = Buffer.allocUnsafe(0);

/** The segments of one file as one text. */
function readSource({ name, descriptor }: StreamedFile, segments: readonly Segment[]): Source {
  const size = bytesOf(segments);
  if (size > buffer.length) buffer = Buffer.allocUnsafe(size);
  const bytes = buffer.subarray(0, size);
  const firstLines: number[] = [];
  let [offset, line] = [0, 1];
  for (const { start, end } of segments) {
    firstLines.push(line);
    readSync(descriptor, bytes, offset, end - start, start);
    if (segments.length > 1) line += lineStartsIn(bytes.subarray(offset, offset + end - start)).length;
    offset += end - start;
  }
  const fileLine = (textLine: number): number => {
    const index = floorIndex(firstLines, textLine);
    return (segments[index]?.firstLine ?? 1) + textLine - (firstLines[index] ?? 1);
  };
  return { name, text: decodeFile(bytes), fileLine };
}

/** One source for each file that the segments are in. */
export function readPart(files: readonly StreamedFile[], segments: readonly Segment[]): Source[] {
  return [...groupBy(segments, ({ file }) => file)].flatMap(([index, own]) =>
    files[index] ? readSource(files[index], own) : [],
  );
}
