import { lazy, type Component } from 'solid-js';
import type { CheckPaneName } from '../../core/panes/check';
import type { PaneId } from '../../core/session/session';
import { CallsPane } from '../calls/CallsPane';
import { fillPane } from '../state/edits';

export interface Pane {
  id: PaneId;
  title: string;
  /** Use Solid's `lazy` for all but the first, so that they stay out of the first download. */
  component: Component;
  /** Whether the run bar is shown above it. */
  showsRuns?: boolean;
  /** Receives dropped files and text pasted outside any field. Without it, they are added to the current run. */
  onPaste?: (text: string, droppedOn?: Element) => void | Promise<void>;
}

const pasteInto = async (pane: CheckPaneName, text: string, droppedOn?: Element): Promise<void> =>
  (await import('../check/slots')).takePaste(pane, text, droppedOn);

export const PANES: readonly [Pane, ...Pane[]] = [
  { id: 'calls', title: 'Calls', component: CallsPane, showsRuns: true },
  {
    id: 'format',
    title: 'Format',
    component: lazy(() => import('../format/FormatPane')),
    onPaste: (text) => fillPane('format', { text }),
  },
  {
    id: 'arguments',
    title: 'Arguments',
    component: lazy(async () => ({ default: (await import('../check/CheckPane')).ArgumentsPane })),
    onPaste: (text, droppedOn) => pasteInto('arguments', text, droppedOn),
  },
  {
    id: 'result',
    title: 'Result',
    component: lazy(async () => ({ default: (await import('../check/CheckPane')).ResultPane })),
    onPaste: (text, droppedOn) => pasteInto('result', text, droppedOn),
  },
  {
    id: 'diff',
    title: 'Diff',
    component: lazy(() => import('../diff/DiffPane')),
    onPaste: async (text, droppedOn) => (await import('../diff/add-input')).addPastedText(text, droppedOn),
  },
  { id: 'tools', title: 'Tools', component: lazy(() => import('../tools/ToolsPane')), showsRuns: true },
];
