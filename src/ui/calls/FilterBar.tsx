import { Show, type JSX } from 'solid-js';
import { SearchField, Toggle } from '../parts/fields';
import { IconButton } from '../parts/Icon';
import { provideCommands } from '../state/commands';
import { filter, updateFilter } from './filter';

/** `children` are more controls at the end of the bar. */
export function FilterBar(props: { children: JSX.Element }): JSX.Element {
  const toggleFailing = (): void => updateFilter({ isFailingOnly: !filter().isFailingOnly });
  provideCommands(() => [{ title: 'Show failing calls only, or all', keys: ['f'], run: toggleFailing }]);

  return (
    <>
      <div class="bar">
        <SearchField
          label="Filter calls"
          hint="By name, id, arguments, result, finding or conversation"
          value={filter().text}
          onInput={(text) => updateFilter({ text })}
        />
        <Toggle
          label="Failing only"
          hint="Errors, warnings and failed tools"
          isOn={filter().isFailingOnly}
          onChange={toggleFailing}
        />
        {props.children}
      </div>
      <Show when={filter().subset}>
        {(subset) => (
          <div class="bar">
            <span class="filter-chip">
              <span class="clip" title={subset().label} textContent={subset().label} />
              <IconButton icon="close" label="Remove this filter" onClick={() => updateFilter({ subset: undefined })} />
            </span>
          </div>
        )}
      </Show>
    </>
  );
}
