import { For, Show, type JSX } from 'solid-js';
import { describeFault } from '../../core/summary/tables';
import { formatNumber } from '../../core/text';
import type { FaultView } from '../../worker/summary';
import { Icon } from '../parts/Icon';
import { showSelected } from './show-selected';

function FaultItem({ fault }: { fault: FaultView }): JSX.Element {
  const { key, severity, tool, pointer, cause } = fault;
  const label = describeFault(fault);
  return (
    <li>
      <button
        class="row fault-title"
        title={`List only ${label}`}
        onClick={() => showSelected(label, { fault: { key } })}
      >
        <Icon name={severity} label={severity} />
        <span class="grow clip">
          <span class="row-name">{[tool, pointer].filter(Boolean).join(' ')}</span>{' '}
          <span class="row-preview">{cause}</span>
        </span>
        <b>{formatNumber(fault.count)}×</b>
      </button>
      <Show when={fault.values.length > 0}>
        <div class="fault-values">
          <For each={fault.values}>
            {({ value, count }) => (
              <button title={value} onClick={() => showSelected(`${label} · ${value}`, { fault: { key, value } })}>
                {formatNumber(count)}× <code class="clip">{value}</code>
              </button>
            )}
          </For>
          <span class="muted">{fault.rest}</span>
        </div>
      </Show>
      <Show when={severity !== 'failed'}>
        <p class="muted">
          {fault.count > 1 && 'First: '}
          {fault.message}
        </p>
      </Show>
    </li>
  );
}

/** Equal faults as one item each, with the values that were sent. */
export function Faults(props: { faults: FaultView[] }): JSX.Element {
  return (
    <ul class="faults" aria-label="Faults">
      <For each={props.faults}>{(fault) => <FaultItem fault={fault} />}</For>
    </ul>
  );
}
