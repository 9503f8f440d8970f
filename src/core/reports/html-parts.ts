import type { Finding } from '../rules/finding';
import { count } from '../text';
import { element, type Child, type Markup } from './markup';

const ICONS = { passed: '✓', error: '✕', failed: '✕', warning: '▲', note: '●', unchecked: '–' };

/** A state is shown by an icon and a word, and not by color alone. */
export function stateLabel(state: keyof typeof ICONS, label: string = state): Markup {
  return element('span', { class: `state ${state}` }, `${ICONS[state]} ${label}`.trim());
}

export function muted(text: string | undefined): Child {
  return text && element('span', { class: 'muted' }, text);
}

export function line(...children: Child[]): Markup {
  return element('p', { class: 'line' }, children);
}

export function findingBody(
  { severity, rule, message }: Pick<Finding, 'severity' | 'rule' | 'message'>,
  ...facts: Child[]
): Child {
  return [line(stateLabel(severity), element('code', {}, rule), facts), element('p', {}, message)];
}

/** Says what a limit has left out. */
export function omittedNote(amount: number, noun: string): Child {
  return amount > 0 && line(muted(`And ${count(amount, `more ${noun}`)}. Open this file in Callbench to see all.`));
}
