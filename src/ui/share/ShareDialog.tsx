import './share.css';
import { Show, type JSX } from 'solid-js';
import { isBlank } from '../../core/session/session';
import { Dialog } from '../parts/Dialog';
import { isOpening } from '../saving/open-session';
import { session } from '../state/session';
import { currentHistory } from '../state/undo';
import { ShareForm } from './ShareForm';

export function ShareDialog(props: { onClose: () => void }): JSX.Element {
  // A link that is made before the session is open would be empty.
  const isWaiting = (): boolean => isOpening() && isBlank(session);
  return (
    <Dialog title="Share" class="share" onClose={props.onClose}>
      {/* Another session has another history, and needs its own choices and masks. */}
      <Show
        when={!isWaiting() && currentHistory()}
        keyed
        fallback={
          <p class="muted" role="status">
            Opening the session…
          </p>
        }
      >
        <ShareForm />
      </Show>
    </Dialog>
  );
}
