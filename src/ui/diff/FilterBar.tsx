import { For, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { DiffOverview } from '../../worker/diff/overview';
import { Icon, IconButton } from '../parts/Icon';
import { session } from '../state/session';
import { setFilter } from './comparison';

/** The user's filters, and how much they hide. */
export function FilterBar(props: { overview: DiffOverview | undefined }): JSX.Element {
  const hidden = (): number => props.overview?.hidden ?? 0;
  const hasUnused = (): boolean => Object.values(props.overview?.unused ?? {}).flat().length > 0;
  const example = (): string => (session.diff.compares === 'runs' ? '/*/result/timestamp' : '/items/*/id');
  return (
    <div class="bar foot-bar wraps diff-filters" role="group" aria-label="Filters">
      <span classList={{ muted: !hidden() }} data-testid="diff-hidden">
        {hidden() ? count(hidden(), 'difference') : 'No difference'} hidden
      </span>
      <For each={['ignored', 'unordered'] as const}>
        {(filter) => (
          <For each={session.diff[filter]}>
            {(pattern) => (
              <span class="diff-chip">
                <span class="muted">{filter}</span>
                <code class="clip">{pattern || 'the root'}</code>
                <Show when={props.overview?.unused[filter].includes(pattern)}>
                  <span class="state">
                    <Icon name="warning" />
                    hides nothing
                  </span>
                </Show>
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
      <Show when={hasUnused()}>
        <small class="muted">{props.overview?.filterHint}</small>
      </Show>
    </div>
  );
}
