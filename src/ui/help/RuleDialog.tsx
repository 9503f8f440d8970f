import './manual.css';
import { For, Show, type JSX } from 'solid-js';
import sections from '../../../docs/rules.md?sections';
import { Dialog } from '../parts/Dialog';

interface RuleEntry {
  /** The headings of the rule's table, each with the rule's cell. */
  fields: { name: string; html: string }[];
  family: string;
  /** The text around the table, which applies to all its rules. */
  familyHtml: string;
}

/** A `*` in the manual stands for the first part of an id. */
function entryOf(rule: string): RuleEntry | undefined {
  for (const id of [rule, rule.replace(/^[^/]+/, '*')]) {
    for (const { title, html } of sections) {
      const { body } = new DOMParser().parseFromString(html, 'text/html');
      const row = [...body.querySelectorAll('tr')].find(({ cells }) => cells[0]?.textContent === id);
      const table = row?.closest('table');
      if (!row || !table) continue;
      const headings = table.querySelectorAll('th');
      const fields = [...row.cells].map((cell, i) => ({ name: headings[i]?.textContent ?? '', html: cell.innerHTML }));
      table.remove();
      // This dialog has no other section to go to.
      for (const link of body.querySelectorAll('[data-section]')) link.replaceWith(...link.childNodes);
      return { fields: fields.slice(1), family: title, familyHtml: body.innerHTML.trim() };
    }
  }
  return undefined;
}

export default function RuleDialog(props: { rule: string; onClose: () => void }): JSX.Element {
  return (
    <Dialog title={props.rule} onClose={props.onClose}>
      <Show when={entryOf(props.rule)} keyed fallback={<p class="muted">The manual has no entry for this rule.</p>}>
        {({ fields, family, familyHtml }) => (
          <dl class="manual rule-entry" tabindex="0">
            <For each={familyHtml ? [...fields, { name: family, html: familyHtml }] : fields}>
              {({ name, html }) => (
                <>
                  <dt class="label">{name}</dt>
                  <dd innerHTML={html} />
                </>
              )}
            </For>
          </dl>
        )}
      </Show>
    </Dialog>
  );
}
