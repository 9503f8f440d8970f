import { expect, vi } from 'vitest';

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';

export const testId = (id) => `[data-testid="${id}"]`;

/** Actions on the page through WebDriver. Each one waits until its element is there. */
export function pageOf(send) {
  const evaluate = (script, ...args) => send('execute/sync', { script: `return (${script})(...arguments)`, args });
  const read = (selector, property) =>
    evaluate((css, name) => document.querySelector(css)?.[name] ?? null, selector, property);
  const waitFor = (selector) => expect.poll(() => read(selector, 'tagName'), { message: selector }).not.toBeNull();
  // Monaco renders spaces as no-break spaces.
  const text = async (selector) => (await read(selector, 'textContent'))?.replaceAll('\u00a0', ' ') ?? '';

  async function clickNow(selector, label) {
    const element = await evaluate(
      (css, start) => [...document.querySelectorAll(css)].find((one) => one.textContent.trim().startsWith(start)),
      selector,
      label,
    );
    if (!element) throw new Error(`No ${selector} starts with "${label}".`);
    await send(`element/${element[ELEMENT_KEY]}/click`);
  }

  return {
    evaluate,
    read,
    waitFor,
    async open(url) {
      await send('url', { url });
      await waitFor(testId('open-file'));
    },
    reload: () => send('refresh'),
    click: (selector, label) => vi.waitFor(() => clickNow(selector, label), { timeout: 60_000, interval: 200 }),
    expectText: (selector, expected) => expect.poll(() => text(selector)).toContain(expected),
    /** Firefox gives a synthetic ClipboardEvent an empty clipboard, so this sets the data on a plain event. */
    paste: (pasted) =>
      evaluate((value) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', value);
        document.dispatchEvent(Object.assign(new Event('paste', { cancelable: true }), { clipboardData }));
      }, pasted),
  };
}
