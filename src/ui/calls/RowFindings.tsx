import { Show, type JSX } from 'solid-js';
import type { Detail } from '../../worker/calls/detail';
import type { FixId } from '../../worker/findings';
import { ask } from '../engine';
import { copyText } from '../parts/export';
import { FindingList } from '../parts/FindingList';
import type { FixOption } from '../parts/FixView';
import { RetryButton } from '../parts/RetryButton';
import { runInput } from '../state/session';
import { reveal, selectedFinding, selectFinding } from './selection';

/** The findings of one row. A fix is copied and not applied, because a source is never changed. */
export function RowFindings({ detail }: { detail: Detail }): JSX.Element {
  const { row, findings, retry } = detail;
  const loadFixes = async (id: FixId): Promise<FixOption[]> =>
    (await ask('calls', 'fixes', runInput(), row, id)).map((fix) => ({
      ...fix,
      action: 'Copy fixed value',
      run: () => copyText(fix.after, 'the fixed value'),
    }));

  return (
    <>
      <FindingList
        view={detail}
        selected={selectedFinding()?.row === row ? selectedFinding() : undefined}
        onSelect={({ index, place }) => {
          const span = findings[index]?.places[place];
          selectFinding({ row, index, place }, span);
          reveal(span);
        }}
        onShowInSchema={reveal}
        loadFixes={loadFixes}
        firstFixes="preload"
      />
      <Show when={retry}>
        {(message) => (
          <div class="retry">
            <RetryButton message={message()} />
          </div>
        )}
      </Show>
    </>
  );
}
