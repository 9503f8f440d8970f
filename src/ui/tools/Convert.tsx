import { createMemo, createSignal, For, Show, type JSX } from 'solid-js';
import type { TargetId } from '../../core/schema/targets/target';
import { count, formatNumber } from '../../core/text';
import type { ToolInventory } from '../../worker/tools/catalog';
import type { ConversionChange } from '../../worker/tools/conversion';
import { Code } from '../editor/Code';
import { ask } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { copyText, download } from '../parts/export';
import { Failure } from '../parts/Failure';
import { Icon, IconButton } from '../parts/Icon';
import { Tabs } from '../parts/Tabs';
import { createQuery } from '../state/query';
import { runInput, session, setSession } from '../state/session';
import { ProblemList } from './Acceptance';
import { isTicked, scope, selected, setScope, setTarget, target, type ConversionScope } from './choices';

const PAGE_SIZE = 100;
const HEADINGS: Record<ConversionChange['kind'], string> = {
  rejected: 'Cannot be fixed by conversion',
  uncertain: 'May still be rejected',
  reshaped: 'Your host must translate',
  loosened: 'Loosened',
  ignored: 'Kept, but may be ignored',
  narrowed: 'Narrowed',
  nulls: 'Optional became nullable',
  dropped: 'Left out or moved',
};

/** Help for choosing between targets with similar names. */
const HINTS: Partial<Record<TargetId, string>> = {
  'gemini-json': "For parametersJsonSchema. It supports more keywords than Gemini's parameters field.",
  gemini: 'For the older parameters field. Choose Gemini JSON Schema if your SDK has it.',
};

type OpenAiApi = 'chat' | 'responses';
const api = (): OpenAiApi => session.tools.api;

function Changes(props: { kind: ConversionChange['kind']; changes: ConversionChange[] }): JSX.Element {
  const [shown, setShown] = createSignal(PAGE_SIZE);
  return (
    <Show when={props.changes.length > 0}>
      <details open={props.kind === 'rejected' || props.kind === 'reshaped'}>
        <summary>
          {HEADINGS[props.kind]} <span class="muted">{formatNumber(props.changes.length)}</span>
        </summary>
        <ul>
          <For each={props.changes.slice(0, shown())}>
            {({ tool, message }) => (
              <li>
                <span class="row-name">{tool}</span> {message}
              </li>
            )}
          </For>
        </ul>
        <Show when={props.changes.length > shown()}>
          <button class="button small" onClick={() => setShown((before) => before + 5 * PAGE_SIZE)}>
            Show more
          </button>
        </Show>
      </details>
    </Show>
  );
}

export function Convert(props: { catalog: ToolInventory }): JSX.Element {
  const all = createMemo(() => props.catalog.rows.flatMap(({ index, isInAll }) => (isInAll ? index : [])));
  const ticked = createMemo(() => {
    const rows = props.catalog.rows.filter(isTicked);
    const ticks = new Set<number | undefined>(rows.map(({ index }) => index));
    // A tool that is ticked on both sides is converted once.
    return rows.flatMap(({ index, listedAs }) => (ticks.has(listedAs) ? [] : index));
  });
  const shownScope = (): ConversionScope => (scope() === 'ticked' && ticked().length === 0 ? 'all' : scope());
  function indexes(): number[] {
    const index = selected();
    if (scope() === 'selected' && index !== undefined) return [index];
    return shownScope() === 'ticked' ? ticked() : all();
  }
  const label = (): string => props.catalog.targets.find(({ id }) => id === target())!.label;
  const result = createQuery(
    () => [runInput(), indexes(), target(), api()] as const,
    (args) => ask('tools', 'conversion', ...args),
  );
  const isReady = (): boolean => result.isCurrent() && result.value() !== undefined;
  const copy = (): Promise<void> => copyText(result.value()!.text, `the tools for ${label()}`);

  return (
    <>
      <div class="convert-targets">
        <Tabs
          look="pills"
          label="Convert for"
          tabs={props.catalog.targets.map(({ id, label: title }) => ({ id, title }))}
          selected={target()}
          onSelect={setTarget}
        />
        <Show when={HINTS[target()]}>{(hint) => <small>{hint()}</small>}</Show>
      </div>
      <div class="bar wraps convert-bar">
        <select aria-label="Tools to convert" onChange={(event) => setScope(event.target.value as ConversionScope)}>
          <option value="all" selected={shownScope() === 'all'}>
            All {count(all().length, 'tool')}
          </option>
          <option value="ticked" selected={shownScope() === 'ticked'} disabled={ticked().length === 0}>
            {count(ticked().length, 'ticked tool')}
          </option>
          <option value="selected" selected={shownScope() === 'selected'} disabled={selected() === undefined}>
            Selected tool
          </option>
        </select>
        <Show when={target().startsWith('openai')}>
          <select
            aria-label="OpenAI API"
            value={api()}
            onChange={(event) => setSession('tools', 'api', event.target.value as OpenAiApi)}
          >
            <option value="chat">Chat Completions</option>
            <option value="responses">Responses</option>
          </select>
        </Show>
        <span class="convert-actions">
          <IconButton
            icon="download"
            label="Download"
            disabled={!isReady()}
            onClick={() => download(`tools-${target()}.json`, result.value()!.text)}
          />
          <CommandButton look="primary" title="Copy the converted tools" keys={['c']} disabled={!isReady()} run={copy}>
            Copy
          </CommandButton>
        </span>
      </div>
      <Show when={result.value()} fallback={<Failure queries={[result]} waiting="Converting…" />}>
        {(view) => (
          <>
            <div
              class="scroll convert-changes"
              classList={{ stale: !result.isCurrent() }}
              tabindex="0"
              role="group"
              aria-label="What changed"
            >
              <p class="convert-status" role="status">
                <Show when={result.isCurrent()} fallback="Converting…">
                  <Icon name={view().isAccepted ? 'passed' : 'warning'} />
                  {view().status}
                </Show>
              </p>
              <ProblemList problems={view().requestProblems} />
              <For each={Object.keys(HEADINGS) as ConversionChange['kind'][]}>
                {(kind) => <Changes kind={kind} changes={view().changes.filter((change) => change.kind === kind)} />}
              </For>
            </div>
            <Code label="Converted tools" text={view().text} />
          </>
        )}
      </Show>
    </>
  );
}
