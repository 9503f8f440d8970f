import './help.css';
import { Match, Switch, type JSX } from 'solid-js';
import { Palette } from './Palette';
import { Shortcuts } from './Shortcuts';

export type HelpDialog = 'palette' | 'shortcuts';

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
    </Switch>
  );
}
