import { For, Show, type JSX } from 'solid-js';
import { count, formatNumber } from '../../core/text';
import type { CheckName } from '../../worker/calls/checks';
import type { ConversationView } from '../../worker/calls/conversation';
import type { RowView } from '../../worker/calls/list';
import { Icon } from '../parts/Icon';
import { STATE_WORDS, stateIcon } from '../parts/State';
import { CHECK_LABELS } from '../../core/rules/check-labels';
import { OutcomeState } from './OutcomeState';

const KIND_TAGS: Partial<Record<RowView['kind'], string>> = { builtin: 'built-in tool', text: 'text' };

export function ListHead(props: { checks: CheckName[]; matchCount?: number }): JSX.Element {
  return (
    <div class="row list-head" aria-hidden="true">
      <span class="row-number">#</span>
      <span class="grow clip">
        {props.matchCount === undefined ? 'Call' : `${formatNumber(props.matchCount)} found`}
      </span>
      <For each={props.checks}>
        {(name) => <abbr class="row-check" title={CHECK_LABELS[name].title} textContent={CHECK_LABELS[name].short} />}
      </For>
      <span class="row-outcome">Tool</span>
    </div>
  );
}

/** The arguments have a line of their own, because they are what makes the calls of one tool differ. */
export function CallRow(props: { id: number; row: RowView; checks: CheckName[] }): JSX.Element {
  return (
    <>
      <span class="row-number">{props.row.kind === 'call' ? props.id + 1 : ''}</span>
      <div class="row-lines">
        <div class="row-line">
          <span class="row-name clip">{props.row.name}</span>
          <Show when={KIND_TAGS[props.row.kind]}>{(tag) => <span class="row-tag">{tag()}</span>}</Show>
          <Show when={props.row.maxSeverity}>{(severity) => <Icon name={severity()} label={severity()} />}</Show>
          <span class="grow" />
          <For each={props.checks}>
            {(name) => (
              <span class="row-check">
                <Show when={props.row.states[name]}>
                  {(state) => (
                    <Icon name={stateIcon(state())} label={`${CHECK_LABELS[name].title} ${STATE_WORDS[state()]}`} />
                  )}
                </Show>
              </span>
            )}
          </For>
          <span class="row-outcome">
            <Show when={props.row.outcome}>{(outcome) => <OutcomeState outcome={outcome()} />}</Show>
          </span>
        </div>
        <div class="row-preview clip">{props.row.preview}</div>
      </div>
    </>
  );
}

export function ConversationCounts(props: { view: ConversationView }): JSX.Element {
  return (
    <span class="conversation-counts">
      <Show when={props.view.errors > 0}>
        <span class="state state-failed">
          <Icon name="error" />
          {count(props.view.errors, 'error')}
        </span>
      </Show>
      <Show when={props.view.errors === 0 && props.view.warnings > 0}>
        <span class="state">
          <Icon name="warning" />
          {count(props.view.warnings, 'warning')}
        </span>
      </Show>
      <Show when={props.view.failed > 0}>
        <span class="outcome outcome-failed">{formatNumber(props.view.failed)} failed</span>
      </Show>
      <span class="muted">{props.view.calls > 0 ? count(props.view.calls, 'call') : 'no call'}</span>
    </span>
  );
}

export function ConversationRow(props: {
  view: ConversationView;
  /** Undefined if no row is listed under it. */
  isOpen: boolean | undefined;
  onOpen: (isOpen: boolean) => void;
}): JSX.Element {
  function toggle(event: MouseEvent): void {
    event.stopPropagation();
    props.onOpen(!props.isOpen);
  }
  return (
    <div class="conversation-row" onClick={() => props.onOpen(true)}>
      <Show when={props.isOpen !== undefined} fallback={<span class="row-toggle" />}>
        <span class="row-toggle" onClick={toggle}>
          <Icon name={props.isOpen ? 'down' : 'right'} />
        </span>
      </Show>
      <div class="row-lines">
        <div class="row-line">
          <span class="row-name grow clip" title={props.view.label} textContent={props.view.label} />
          <ConversationCounts view={props.view} />
        </div>
        <div class="row-prompt clip">{props.view.prompt}</div>
      </div>
    </div>
  );
}
