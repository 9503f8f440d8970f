import type { JSX } from 'solid-js';
import { attempt } from '../state/toasts';

/** Strokes on a 16 × 16 grid. */
const PATHS = {
  passed: 'M3.5 8.5l3 3 6-7',
  failed: 'M4.5 4.5l7 7m0-7l-7 7',
  unchecked: 'M5 8h6',
  error: 'M8 2a6 6 0 100 12A6 6 0 008 2M6 6l4 4m0-4l-4 4',
  warning: 'M8 2.5l6 10.5H2zM8 6.5v3m0 1.8v.1',
  note: 'M8 2a6 6 0 100 12A6 6 0 008 2m0 5.5V11m0-5.8v.1',
  added: 'M8 4v8M4 8h8',
  removed: 'M4 8h8',
  changed: 'M3.5 9c1.2-3 3-2.5 4.5-1s3.3 2 4.5-1',
  moved: 'M8 3v10M5.5 5.5L8 3l2.5 2.5m-5 5L8 13l2.5-2.5',
  swap: 'M3 5.5h10L10.5 3m2.5 7.5H3L5.5 13',
  close: 'M5 5l6 6m0-6l-6 6',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  download: 'M8 2.5V10M5 7l3 3 3-3M3 13h10',
  folder: 'M2.5 4h4L8 5.5h5.5v7h-11z',
  up: 'M4.5 10L8 6.5l3.5 3.5',
  down: 'M4.5 6.5L8 10l3.5-3.5',
  left: 'M10 4.5L6.5 8l3.5 3.5',
  right: 'M6.5 4.5L10 8l-3.5 3.5',
  expand: 'M5 6l3-3 3 3m-6 4l3 3 3-3',
  collapse: 'M5 3l3 3 3-3M5 13l3-3 3 3',
  copy: 'M6 6h7v7H6zM10 6V3H3v7h3',
  more: 'M3.5 8h.1M8 8h.1M12.5 8h.1',
  settings:
    'M2.5 5H8m3 0h2.5M9.5 3.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3M2.5 11H5m3 0h5.5m-7-1.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3',
  search: 'M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9m3.3 7.8l3.2 3.2',
  origin: 'M7.5 3.5L4.5 6.5l3 3m-3-3H9a3 3 0 013 3v3',
  locate: 'M8 4a4 4 0 100 8 4 4 0 000-8m0-2.5V5m0 6v3.5M1.5 8H5m6 0h3.5',
};

export type IconName = keyof typeof PATHS;

/** State icons get their colour from their name. Pass `label` unless there is text next to the icon. */
export function Icon(props: { name: IconName; label?: string }): JSX.Element {
  return (
    <svg
      class={`icon icon-${props.name}`}
      viewBox="0 0 16 16"
      role="img"
      aria-label={props.label}
      aria-hidden={!props.label}
    >
      <path d={PATHS[props.name]} />
    </svg>
  );
}

export function IconButton(props: {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => unknown;
}): JSX.Element {
  return (
    <button
      class="button quiet square"
      title={props.label}
      aria-label={props.label}
      disabled={props.disabled}
      onClick={() => attempt(props.onClick)}
    >
      <Icon name={props.icon} />
    </button>
  );
}
