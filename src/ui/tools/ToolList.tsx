import { Show, type JSX } from 'solid-js';
import type { ToolRow } from '../../worker/tools/catalog';
import { Icon } from '../parts/Icon';
import { VirtualList } from '../parts/VirtualList';
import { openTool, selected, ticked, toggleTick } from './choices';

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
          const index = selected();
          if (event.key !== ' ' || index === undefined) return;
          event.preventDefault();
          toggleTick(index);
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
                    toggleTick(row().index);
                  }}
                >
                  <Show when={ticked().has(row().index)}>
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
