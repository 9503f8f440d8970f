import { addErrorMessages } from '../error-messages/source';
import { Dispatcher } from '../formats/dispatch';
import type { Located } from '../formats/origin';
import { sourcePassage, type Span } from '../json/passage';
import { assertRunSize } from '../limits';
import type { OnProgress } from '../progress';
import { sizeOf, type Source } from '../read/types';
import { buildRun } from './build';
import type { Run } from './run';

/** Reads sources, in order, as one run. Throws an `InputError` for input past a limit. */
export function readRun(sources: readonly Source[], onProgress?: OnProgress): Run {
  const size = sizeOf(sources);
  assertRunSize(size);
  const shareUpTo = ({ source, end }: Span): number => (sizeOf(sources.slice(0, source)) + end) / size;
  const events: Located[] = [];
  const dispatcher = new Dispatcher(
    (event, origin) => events.push({ event, origin }),
    (node) => onProgress?.('Reading', () => shareUpTo(node.span())),
  );
  const summaries = sources.map((source, index) => {
    const passage = sourcePassage(source.text, index);
    return { ...source, ...addErrorMessages(passage, dispatcher.readSource(passage)) };
  });
  return buildRun(summaries, events);
}
