import { createEffect, Show, type JSX } from 'solid-js';
import type { Severity } from '../../core/rules/finding';
import { RuleLink } from '../help/HelpLinks';
import { Icon } from './Icon';

interface FindingCardProps {
  finding: { severity: Severity; message: string; rule?: string };
  isSelected?: boolean;
  /** Reveals the finding's place. */
  onSelect?: () => void;
  /** Small buttons beside the rule's id. */
  actions?: JSX.Element;
  children?: JSX.Element;
}

/** One finding, as an item of a `<ul class="findings">`. */
export function FindingCard(props: FindingCardProps): JSX.Element {
  let card!: HTMLLIElement;
  createEffect(() => props.isSelected && requestAnimationFrame(() => card.scrollIntoView({ block: 'nearest' })));
  return (
    <li ref={card} class={`finding finding-${props.finding.severity}`} classList={{ selected: props.isSelected }}>
      <Icon name={props.finding.severity} label={props.finding.severity} />
      <div>
        <Show when={props.onSelect} fallback={<p class="finding-message">{props.finding.message}</p>}>
          <button class="finding-message" title="Show where" onClick={() => props.onSelect?.()}>
            {props.finding.message}
          </button>
        </Show>
        <div class="finding-actions">
          <span class="grow">
            <Show when={props.finding.rule}>{(rule) => <RuleLink rule={rule()} />}</Show>
          </span>
          {props.actions}
        </div>
        {props.children}
      </div>
    </li>
  );
}
