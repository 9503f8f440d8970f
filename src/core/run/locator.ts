import { getOrCreate } from '../collections';
import { Lines } from '../json/lines';
import type { Place } from '../json/node';
import type { Source } from '../read/types';

/** A position as a user finds it. `line` and `column` count from 1. */
export interface Location {
  source: string;
  line: number;
  column: number;
}

const linesOf = new WeakMap<Source, Lines>();

export function locate(sources: readonly Source[], place: Place | undefined): Location | undefined {
  const span = place?.span();
  const source = span && sources[span.source];
  if (!source) return undefined;
  const { line, column } = getOrCreate(linesOf, source, () => new Lines(source.text)).at(span.start);
  return { source: source.name, line: source.fileLine?.(line) ?? line, column };
}
