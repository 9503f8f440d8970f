import { expect, expectSummary, open, pasteOnPage, test } from './fixtures';

const lines = (...messages) => messages.map((message) => JSON.stringify({ jsonrpc: '2.0', ...message })).join('\n');
const listing = (tool, rest = {}) => ({
  id: 1,
  result: { tools: [{ name: 'tide', description: 'A tool.', inputSchema: { type: 'object' }, ...tool }], ...rest },
});
const call = (sent = {}) => ({ id: 2, method: 'tools/call', params: { name: 'tide', arguments: sent } });
const result = {
  id: 2,
  result: { content: [{ type: 'text', text: 'ok' }], structuredContent: { at: '2026-01-01T10:00:00' } },
};
const outputSchema = (at) => ({ type: 'object', properties: { at } });

for (const { cause, listed, words } of [
  {
    cause: 'its output',
    listed: listing({ outputSchema: outputSchema({ format: 'date-time' }) }),
    words: 'enforce format',
  },
  {
    cause: 'the tool list',
    listed: listing({ outputSchema: outputSchema({}) }, { nextCursor: null }),
    words: 'no tool loads',
  },
]) {
  test(`a call that fails in a client because of ${cause} has no tick for its result`, async ({ page }) => {
    await open(page);
    await pasteOnPage(page, lines(listed, call(), result));
    await page.getByRole('img', { name: 'Output schema fails in a client' }).click();
    await expect(page.getByRole('list', { name: 'Checks' })).toContainText('fails in a client');
    await expect(page.getByText(words).first()).toBeVisible();
    await expect(page.getByTestId('summary').locator('.icon-passed')).toHaveCount(0);
  });
}

for (const [engine, keywords] of Object.entries({ Ajv: {}, Hyperjump: { unevaluatedProperties: false } })) {
  test(`${engine} finds an error 490 levels deep in the page`, async ({ page }) => {
    const next = { anyOf: [{ type: 'null' }, { $ref: '#' }] };
    const inputSchema = { type: 'object', properties: { next }, ...keywords };
    await open(page);
    await pasteOnPage(
      page,
      lines(
        listing({ inputSchema }),
        call(
          Array(490)
            .fill(0)
            .reduce((inner) => ({ next: inner }), 7),
        ),
      ),
    );
    await expectSummary(page, 1, 1);
  });
}
