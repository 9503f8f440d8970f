import './share.css';
import { Show, type JSX } from 'solid-js';
import { isBlank } from '../../core/session/session';
import { Dialog } from '../parts/Dialog';
import { isOpening } from '../saving/open-session';
import { session } from '../state/session';
import { ShareForm } from './ShareForm';

export function ShareDialog(props: { onClose: () => void }): JSX.Element {
  // A link that is made before the session is open would be empty.
  const isWaiting = (): boolean => isOpening() && isBlank(session);
  return (
    <Dialog title="Share" class="share" onClose={props.onClose}>
      {/* Resets the choices for another session. An edit, also in another tab, does not replace `session.masks`. */}
      <Show
        when={!isWaiting() && session.masks}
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
