import { lazy, Show, type JSX } from 'solid-js';
import { currentRun } from '../state/session';
import { Welcome } from './Welcome';

// The first paint does not need it. It is much smaller than the worker, so it loads before any verdict.
const RunColumns = lazy(() => import('./RunColumns'));
void RunColumns.preload();

export function CallsPane(): JSX.Element {
  return (
    <Show when={currentRun().sources.length > 0} fallback={<Welcome />}>
      <RunColumns />
    </Show>
  );
}
