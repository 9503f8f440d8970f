import { For, type JSX } from 'solid-js';
import { Dialog } from '../parts/Dialog';
import { Toggle } from '../parts/fields';
import { Icon, type IconName } from '../parts/Icon';
import { offlineStatus, type OfflineStatus } from '../saving/offline';
import { singleKeyShortcuts, theme } from './settings';

const OFFLINE_TEXTS: Record<OfflineStatus, { icon: IconName; text: string }> = {
  ready: { icon: 'passed', text: 'Ready to work offline' },
  downloading: { icon: 'download', text: 'Not ready yet: the files are downloading' },
  failed: { icon: 'warning', text: 'Not ready: the files could not be stored. Reload to try again.' },
  unavailable: { icon: 'note', text: 'Not available: it needs HTTPS and a browser that allows service workers' },
};

export default function SettingsDialog(props: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Settings" onClose={props.onClose}>
      <div class="settings">
        <h3 id="theme-label">Theme</h3>
        <div class="themes" role="radiogroup" aria-labelledby="theme-label">
          <For each={theme.options}>
            {(option) => (
              <label class="toggle">
                <input
                  type="radio"
                  name="theme"
                  checked={theme.value() === option}
                  onChange={() => theme.set(option)}
                />
                {option}
              </label>
            )}
          </For>
        </div>
        <h3>Keyboard</h3>
        <div>
          <Toggle
            label="Single-key shortcuts"
            isOn={singleKeyShortcuts.value() === 'on'}
            onChange={(isOn) => singleKeyShortcuts.set(isOn ? 'on' : 'off')}
          />
          <small>Such as s for Share. Turn them off if you use speech input or press them by accident.</small>
        </div>
        <h3>Offline</h3>
        <p role="status">
          <Icon name={OFFLINE_TEXTS[offlineStatus()].icon} />
          {OFFLINE_TEXTS[offlineStatus()].text}
        </p>
      </div>
    </Dialog>
  );
}
