import type { Usage } from '../formats/events';
import { count, formatNumber } from '../text';

/** "412 ms", "1.2 s", "3 min 5 s". */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${formatNumber(Math.floor(seconds / 60))} min ${seconds % 60} s`;
}

/** "1,204 tokens in (900 cached), 38 out". */
export function describeUsage({ input, output, cached }: Usage): string {
  if (input === undefined) return output === undefined ? '' : `${count(output, 'token')} out`;
  const cachedPart = cached ? ` (${formatNumber(cached)} cached)` : '';
  return `${count(input, 'token')} in${cachedPart}${output === undefined ? '' : `, ${formatNumber(output)} out`}`;
}
