import { Show, type JSX } from 'solid-js';
import type { ToolRow } from '../../worker/tools/catalog';
import { Icon } from '../parts/Icon';
import { VirtualList } from '../parts/VirtualList';
import { isTicked, openTool, selected, toggleTick } from './choices';

/** A list of tools to select and tick. `children` renders the content after the tick box. */
export function ToolList(props: {
  label: string;
  rows: ToolRow[];
  children: (row: () => ToolRow) => JSX.Element;
}): JSX.Element {
  return (
    <Show when={props.rows.length > 0} fallback={<p class="hint grow">No tool matches the filter.</p>}>
      <VirtualList
        label={props.label}
        count={props.rows.length}
        selected={props.rows.findIndex(({ index }) => index === selected())}
        onSelect={(position) => openTool(props.rows[position]!.index)}
        onKeyDown={(event) => {
          const row = props.rows.find(({ index }) => index === selected());
          if (event.key !== ' ' || !row) return;
          event.preventDefault();
          toggleTick(row);
        }}
      >
        {(position) => (
          <Show when={props.rows[position]}>
            {(row) => (
              <>
                <span
                  class="tick"
                  title="Tick (Space)"
                  onClick={(event) => {
                    event.stopPropagation();
                    toggleTick(row());
                  }}
                >
                  <Show when={isTicked(row())}>
                    <Icon name="passed" label="ticked" />
                  </Show>
                </span>
                {props.children(row)}
              </>
            )}
          </Show>
        )}
      </VirtualList>
    </Show>
  );
}
