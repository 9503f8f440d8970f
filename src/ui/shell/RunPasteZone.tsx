import type { JSX } from 'solid-js';
import { PasteZone } from '../parts/PasteZone';
import { formatShortcut } from '../state/commands';
import { openIfLink, pickSources, importSources } from './import-sources';

/** The paste zone that a pane shows while the current run has no sources. */
export function RunPasteZone(props: { label: string }): JSX.Element {
  return (
    <PasteZone
      label={props.label}
      draft="run"
      hint={`Press ${formatShortcut('Ctrl+V')} anywhere, or drop files.`}
      onText={(text) => openIfLink(text) || importSources([{ text }])}
      onOpen={pickSources}
    >
      Nothing leaves this browser.
    </PasteZone>
  );
}
