import { For, type JSX } from 'solid-js';
import { RecipeLink } from '../help/HelpLinks';
import { RunPasteZone } from '../shell/RunPasteZone';
import { SAMPLES } from '../shell/samples';
import { attempt } from '../state/toasts';

/** What an empty run shows. */
export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h2>See why an LLM tool call failed</h2>
      <p class="muted">
        An error message is enough. With the traffic itself, every call is checked four times: JSON, parameters,
        inputSchema and outputSchema. <RecipeLink recipe="model-traffic" />
      </p>
      <RunPasteZone label="Paste a request, a response, an MCP log or an error message" />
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
