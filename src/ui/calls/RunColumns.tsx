import './calls.css';
import { createMemo, Show, type JSX } from 'solid-js';
import { Columns } from '../parts/Columns';
import { Failure } from '../parts/Failure';
import { overview } from '../state/overview';
import { CallDetail } from './CallDetail';
import { CallList } from './CallList';
import { LeftColumn } from './LeftColumn';

export default function RunColumns(): JSX.Element {
  // With nothing to list, as for an error message alone, the explanation is beside the source.
  const hasList = createMemo(() => overview.value()?.order.length !== 0);
  return (
    <Columns id={hasList() ? 'calls' : 'explanation'} widths={hasList() ? [0.33, 0.29, 0.38] : [0.5, 0.5]}>
      <LeftColumn />
      <Show when={hasList()}>
        <Show
          when={overview.value()}
          fallback={
            <section class="column">
              <Failure queries={[overview]} waiting="Checking…" />
            </section>
          }
        >
          {(value) => <CallList overview={value()} />}
        </Show>
      </Show>
      <Show when={overview.value()} fallback={<section class="column" />}>
        {(value) => <CallDetail overview={value()} />}
      </Show>
    </Columns>
  );
}
