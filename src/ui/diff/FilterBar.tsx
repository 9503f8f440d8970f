import { For, type JSX } from 'solid-js';
import { count } from '../../core/text';
import { IconButton } from '../parts/Icon';
import { session } from '../state/session';
import { setFilter } from './comparison';

/** The user's filters, and how much they hide. */
export function FilterBar(props: { hidden: number | undefined }): JSX.Element {
  const example = (): string => (session.diff.compares === 'runs' ? '/*/result/took' : '/items/*/id');
  return (
    <div class="bar foot-bar wraps diff-filters" role="group" aria-label="Filters">
      <span classList={{ muted: !props.hidden }} data-testid="diff-hidden">
        {props.hidden ? count(props.hidden, 'difference') : 'Nothing'} hidden
      </span>
      <For each={['ignored', 'unordered'] as const}>
        {(filter) => (
          <For each={session.diff[filter]}>
            {(pattern) => (
              <span class="diff-chip">
                <span class="muted">{filter}</span>
                <code class="clip">{pattern || 'the root'}</code>
                <IconButton
                  icon="close"
                  label={`Remove the filter: ${filter} ${pattern}`}
                  onClick={() => setFilter(filter, pattern, false)}
                />
              </span>
            )}
          </For>
        )}
      </For>
      <input
        aria-label="Ignore a path"
        placeholder={`Ignore a path, such as ${example()}`}
        spellcheck={false}
        onKeyDown={({ key, isComposing, currentTarget: input }) => {
          if (key !== 'Enter' || isComposing || input.value.trim() === '') return;
          setFilter('ignored', input.value.trim(), true);
          input.value = '';
        }}
      />
    </div>
  );
}
