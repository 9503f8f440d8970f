import './calls.css';
import { Show, type JSX } from 'solid-js';
import { Columns } from '../parts/Columns';
import { overview } from '../state/overview';
import { currentRun } from '../state/session';
import { CallDetail } from './CallDetail';
import { CallList } from './CallList';
import { Sources } from './Sources';
import { Welcome } from './Welcome';

function NotChecked(): JSX.Element {
  return (
    <section class="column">
      <Show when={overview.error()} fallback={<p class="hint">Checking…</p>}>
        <div class="hint" role="alert">
          <p>{overview.error()}</p>
          <button class="button" onClick={() => overview.retry()}>
            Check again
          </button>
        </div>
      </Show>
    </section>
  );
}

export function CallsPane(): JSX.Element {
  return (
    <Show when={currentRun().sources.length > 0} fallback={<Welcome />}>
      <Columns id="calls" widths={[0.35, 0.27, 0.38]}>
        <Sources />
        <Show when={overview.value()} fallback={<NotChecked />}>
          {(value) => <CallList overview={value()} />}
        </Show>
        <Show when={overview.value()} fallback={<section class="column" />}>
          {(value) => <CallDetail overview={value()} />}
        </Show>
      </Columns>
    </Show>
  );
}
