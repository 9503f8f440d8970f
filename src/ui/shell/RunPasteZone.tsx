import type { JSX } from 'solid-js';
import { PasteZone } from '../parts/PasteZone';
import { forThisKeyboard } from '../state/commands';
import { openIfLink, pickSources, takeSources } from './intake';

/** Where a pane asks for the current run's first source. */
export function RunPasteZone(props: { label: string }): JSX.Element {
  return (
    <PasteZone
      label={props.label}
      hint={`Press ${forThisKeyboard('Ctrl+V')} anywhere, or drop files.`}
      onText={(text) => openIfLink(text) || takeSources([{ text }])}
      onOpen={pickSources}
    >
      Nothing leaves this browser.
    </PasteZone>
  );
}
