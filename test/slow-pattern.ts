import { object, paste, rpc } from './unit/support';

export const SLOW_SCHEMA = object({ title: { type: 'string', pattern: '^(\\w+\\s?)*$' } });
export const slowTitle = (length) => `${'a'.repeat(length)}!`;

/** One call for each title. */
export const slowRun = (titles) =>
  paste(
    rpc.listing({ name: 'note', inputSchema: SLOW_SCHEMA }),
    ...titles.map((title, id) => rpc.call(id, 'note', { title })),
  );
