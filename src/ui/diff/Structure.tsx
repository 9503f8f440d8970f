import { Show, type JSX } from 'solid-js';
import type { OutlineView } from '../../worker/diff';
import type { LineView } from '../../worker/diff/lines';
import { Icon } from '../parts/Icon';
import { VirtualList } from '../parts/VirtualList';
import { Inspector } from './Inspector';
import { Segments, StatusIcon } from './Marks';
import type { Navigation } from './navigation';

const ROW_HEIGHT = 24;

function LineRow(props: { line: LineView; onToggle: () => void }): JSX.Element {
  return (
    <span class={`diff-line diff-${props.line.kind}`} style={{ '--depth': props.line.depth }} onClick={props.onToggle}>
      <StatusIcon status={props.line.kind} isLabeled />
      <Show when={props.line.fold} fallback={<span class="diff-key clip">{props.line.label}</span>}>
        {(fold) => (
          <span class="diff-fold">
            <Icon name={fold().isOpen ? 'down' : 'right'} label={fold().isOpen ? 'unfolded' : 'folded'} />
            {props.line.label}
          </span>
        )}
      </Show>
      <span class="diff-value clip" classList={{ 'complete-values': !props.line.isText }}>
        <Segments segments={props.line.segments} />
      </span>
      <span class="diff-note muted">{props.line.note}</span>
    </span>
  );
}

/** The selected entry as a tree, with unchanged members folded. */
export function Structure(props: { outline: OutlineView; navigation: Navigation }): JSX.Element {
  function toggle(position: number): void {
    const fold = props.outline.lines.get(position)?.fold;
    if (fold) props.navigation.toggleFold(fold.id);
  }

  return (
    <>
      <VirtualList
        label="Differences"
        count={props.outline.lineCount}
        rowHeight={ROW_HEIGHT}
        selected={props.navigation.line()}
        onSelect={(position) => props.navigation.selectLine(position)}
        onVisible={props.navigation.showLines}
        onKeyDown={(event) => {
          if (!['Enter', ' ', 'ArrowLeft', 'ArrowRight'].includes(event.key)) return;
          event.preventDefault();
          toggle(props.navigation.line());
        }}
      >
        {(position) => (
          <Show when={props.outline.lines.get(position)} fallback="…">
            {(line) => <LineRow line={line()} onToggle={() => toggle(position)} />}
          </Show>
        )}
      </VirtualList>
      <Inspector navigation={props.navigation} />
    </>
  );
}
