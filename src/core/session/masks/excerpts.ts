import type { Range } from '../../json/passage';

/** The text of each place with `margin` characters on each side. Excerpts that overlap are merged. */
export function excerptsAround(text: string, places: Iterable<Range>, margin: number): string[] {
  const ranges: Range[] = [];
  for (const place of [...places].sort((a, b) => a.start - b.start)) {
    const [start, end] = [Math.max(place.start - margin, 0), place.end + margin];
    const last = ranges.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
  }
  return ranges.map(({ start, end }) => text.slice(start, end));
}
