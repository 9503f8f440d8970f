import './help.css';
import { lazy, Match, Switch, type JSX } from 'solid-js';
import { Palette } from './Palette';
import { Shortcuts } from './Shortcuts';

const SettingsDialog = lazy(() => import('./SettingsDialog'));

export type HelpDialog = 'palette' | 'shortcuts' | 'settings';

/** Always rendered, so that its code has loaded before the user starts to type into the palette. */
export default function Help(props: { open?: HelpDialog; onClose: (dialog: HelpDialog) => void }): JSX.Element {
  return (
    <Switch>
      <Match when={props.open === 'palette'}>
        <Palette onClose={() => props.onClose('palette')} />
      </Match>
      <Match when={props.open === 'shortcuts'}>
        <Shortcuts onClose={() => props.onClose('shortcuts')} />
      </Match>
      <Match when={props.open === 'settings'}>
        <SettingsDialog onClose={() => props.onClose('settings')} />
      </Match>
    </Switch>
  );
}
