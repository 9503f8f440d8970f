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
    { name: 'value', label: 'Arguments', placeholder: 'Paste the arguments, or a whole call' },
    { name: 'parameters', label: 'parameters', placeholder: "The model's schema or tool" },
    { name: 'inputSchema', label: 'inputSchema', placeholder: "The MCP server's schema or tool" },
  ],
  result: [
    { name: 'value', label: 'Result', placeholder: 'Paste a value, or a whole MCP result' },
    { name: 'schema', label: 'outputSchema', placeholder: 'A schema, MCP tool or response_format' },
  ],
};

/** A longer text that does not open like a schema is a value, and the worker need not read it twice. */
const ALWAYS_READ = 100_000;

export const textsOf = (pane: CheckPaneName): Record<string, string> => session[pane];

async function slotFor(pane: CheckPaneName, text: string): Promise<string> {
  if (text.length > ALWAYS_READ && !/\$schema|properties|\$defs/.test(text.slice(0, ALWAYS_READ / 10))) return 'value';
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
