import type { CheckPaneName } from '../../core/panes/check';
import { ask } from '../engine';
import { fillPane } from '../state/edits';
import { session, setSession } from '../state/session';

export interface SlotSpec {
  /** Its field in the session. */
  name: string;
  label: string;
  placeholder: string;
}

/** Each pane's editors: the value, then its schemas. */
export const SLOTS: Record<CheckPaneName, [SlotSpec, ...SlotSpec[]]> = {
  arguments: [
    { name: 'value', label: 'Arguments', placeholder: 'Paste the arguments, or a complete call' },
    { name: 'parameters', label: 'parameters', placeholder: "The model's schema or tool" },
    { name: 'inputSchema', label: 'inputSchema', placeholder: "The MCP server's schema or tool" },
  ],
  result: [
    { name: 'value', label: 'Result', placeholder: 'Paste a value, or a complete MCP result' },
    { name: 'schema', label: 'outputSchema', placeholder: 'A schema, MCP tool or response_format' },
  ],
};

/** A longer text that does not start like a schema is taken as a value, so that the worker does not read it twice. */
const MAX_CLASSIFIED_LENGTH = 100_000;

export function slotText(pane: CheckPaneName, slot: string): string {
  const texts: Record<string, string> = session[pane];
  return texts[slot] ?? '';
}

async function slotFor(pane: CheckPaneName, text: string): Promise<string> {
  if (
    text.length > MAX_CLASSIFIED_LENGTH &&
    !/\$schema|properties|\$defs/.test(text.slice(0, MAX_CLASSIFIED_LENGTH / 10))
  )
    return 'value';
  const kind = await ask('check', 'classifyPaste', text);
  if (kind === 'value') return 'value';
  if (pane === 'result') return 'schema';
  const { parameters, inputSchema } = session.arguments;
  const isSecondSchema = kind === 'schema' && parameters.trim() !== '' && inputSchema.trim() === '';
  return kind === 'server' || isSecondSchema ? 'inputSchema' : 'parameters';
}

/** Puts a text into the editor that it was dropped on, or else into the one that suits it. */
export async function takePaste(pane: CheckPaneName, text: string, droppedOn?: Element): Promise<void> {
  const slot = droppedOn?.closest<HTMLElement>('[data-slot]')?.dataset.slot ?? (await slotFor(pane, text));
  fillPane(pane, { [slot]: text });
}

export function setText(pane: CheckPaneName, slot: string, text: string): void {
  setSession(pane, { [slot]: text });
}
