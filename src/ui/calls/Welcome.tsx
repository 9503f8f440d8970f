import { For, type JSX } from 'solid-js';
import { forThisKeyboard } from '../shell/commands';
import { pickFiles, takeSources } from '../shell/intake';
import { SAMPLES } from '../shell/samples';
import { attempt } from '../state/toasts';

/** What an empty run shows. */
export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h2>See which hop broke, and why</h2>
      <p class="muted">Every call is checked four times: JSON, parameters, inputSchema and outputSchema.</p>
      <div class="drop-zone">
        <textarea
          aria-label="Paste a request, a response, a stream or an MCP log"
          placeholder={`Paste a request, a response, a stream or an MCP log.\nPress ${forThisKeyboard('Ctrl+V')} anywhere, or drop files.`}
          onPaste={(event) => {
            const text = event.clipboardData?.getData('text/plain');
            if (!text) return;
            event.preventDefault();
            attempt(() => takeSources([{ text }]));
          }}
          onInput={(event) => event.isComposing || takeSources([{ text: event.currentTarget.value }])}
        />
        <div class="bar">
          <span class="grow muted">Nothing leaves this browser.</span>
          <button class="button" onClick={pickFiles}>
            Open files
          </button>
        </div>
      </div>
      <h3 class="label">Or try a sample</h3>
      <div class="sample-grid">
        <For each={SAMPLES}>
          {({ title, hint, run }) => (
            <button onClick={() => attempt(run)}>
              {title}
              <small>{hint}</small>
            </button>
          )}
        </For>
      </div>
    </div>
  );
}
