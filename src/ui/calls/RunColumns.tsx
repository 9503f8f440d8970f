import { Show, type JSX } from 'solid-js';
import { Columns } from '../parts/Columns';
import { Failure } from '../parts/Failure';
import { overview } from '../state/overview';
import { CallDetail } from './CallDetail';
import { CallList } from './CallList';
import { Sources } from './Sources';

export default function RunColumns(): JSX.Element {
  return (
    <Columns id="calls" widths={[0.33, 0.29, 0.38]}>
      <Sources />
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
      <Show when={overview.value()} fallback={<section class="column" />}>
        {(value) => <CallDetail overview={value()} />}
      </Show>
    </Columns>
  );
}
