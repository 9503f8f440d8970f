import { createEffect, Show, type JSX } from 'solid-js';
import { count, shorten } from '../../core/text';
import { SearchField } from '../parts/fields';
import { IconButton } from '../parts/Icon';
import { Stepper } from '../parts/Stepper';
import { announce } from '../state/toasts';
import type { Search } from './search';

function describe(search: Search): string {
  const total = search.matches()?.length;
  if (total === undefined) return '';
  if (!search.traced()) return total > 0 ? search.position() : 'No match';
  if (total === 0) return 'does not occur earlier in this conversation';
  return total === 1 ? count(total, 'earlier occurrence') : `${search.position()} earlier occurrences`;
}

/** The search field, or in its place the answer to "Where did this come from?". */
export function SearchBar(props: { search: Search; onBack: () => void }): JSX.Element {
  const { search } = props;
  const value = (): string => shorten(search.traced()?.text ?? '');
  createEffect(() => search.matches() && announce(`${value()} ${describe(search)}`.trim()));
  return (
    <div class="bar conversation-search" classList={{ traced: search.traced() !== undefined }}>
      <Show
        when={search.traced()}
        fallback={
          <SearchField
            label="Search the conversation"
            hint="Messages, arguments and results"
            shortcut="m"
            value={search.text()}
            onInput={search.setTarget}
            onEnter={search.step}
          />
        }
      >
        <code class="clip" title={value()} textContent={value()} />
      </Show>
      <span class="muted search-status" textContent={describe(search)} />
      <Show when={search.current()}>
        <Stepper noun="match" onStep={search.step} />
      </Show>
      <Show when={search.traced()}>
        <IconButton icon="close" label="Back to the call" onClick={props.onBack} />
      </Show>
    </div>
  );
}
