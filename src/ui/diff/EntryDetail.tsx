import { For, Show, type JSX } from 'solid-js';
import { formatNumber } from '../../core/text';
import type { OutlineView } from '../../worker/diff';
import { stepCommands, Stepper } from '../parts/Stepper';
import { Tabs } from '../parts/Tabs';
import { provideCommands } from '../state/commands';
import { session, setSession } from '../state/session';
import { Badges } from './Marks';
import type { Navigation } from './navigation';
import { SideBySide } from './SideBySide';
import { Structure } from './Structure';

const VIEWS = [
  { id: 'structure', title: 'Structure' },
  { id: 'text', title: 'Side by side' },
] as const;

/** The selected entry, in either view. */
export function EntryDetail(props: { outline: OutlineView; navigation: Navigation }): JSX.Element {
  const isText = (): boolean => session.diff.view === 'text';
  let bar!: HTMLDivElement;
  let stepInText: Navigation['step'] | undefined;
  const step = (direction: 1 | -1): void => {
    if (!isText()) props.navigation.step(direction);
    else if (props.outline.heading.kind === 'value') stepInText?.(direction);
    else props.navigation.stepEntry(direction);
  };
  const position = (): string => {
    const { changedLines } = props.outline;
    const index = changedLines.indexOf(props.navigation.line());
    return isText() || index === -1 ? '' : [index + 1, changedLines.length].map(formatNumber).join(' / ');
  };

  provideCommands(() => [
    ...stepCommands('difference', (direction) => {
      step(direction);
      // Focus the list, so that a screen reader announces the selected line.
      bar.parentElement?.querySelector<HTMLElement>('.virtual')?.focus({ preventScroll: true });
    }),
    {
      title: 'Switch between structure and side by side',
      keys: ['v'],
      run: () => setSession('diff', 'view', isText() ? 'structure' : 'text'),
    },
  ]);

  return (
    <>
      <div ref={bar} class="bar wraps diff-bar">
        <Show when={props.outline.heading.kind !== 'value'}>
          <h2 class="clip" title={props.outline.heading.name}>
            {props.outline.heading.name}
          </h2>
          <Badges entry={props.outline.heading} />
        </Show>
        <span class="grow" />
        <span class="diff-note muted">{position()}</span>
        <Stepper noun="difference" onStep={step} hasKeys />
        <Tabs
          label="View"
          look="pills"
          tabs={VIEWS}
          selected={session.diff.view}
          onSelect={(view) => setSession('diff', 'view', view)}
        />
      </div>
      <Show when={props.outline.heading.reasons.length > 0}>
        <ul class="diff-notice" tabindex="0" aria-label="Why">
          <For each={props.outline.heading.reasons}>{(reason) => <li>{reason}</li>}</For>
        </ul>
      </Show>
      <Show when={isText()} fallback={<Structure {...props} />}>
        <SideBySide navigation={props.navigation} onReady={(ready) => (stepInText = ready)} />
      </Show>
    </>
  );
}
