import { readFileSync } from 'node:fs';
import { clipboardText, expect, expectSummary, open, runCommand, test } from './fixtures';

/** The three main tasks from start to end, with the real clipboard and no mouse. */

const sample = (path) => readFileSync(`samples/${path}`, 'utf8');

async function pasteByKeys(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

test.beforeEach(({ page }) => open(page));

test('find why a call failed, and send the link to a teammate who runs Callbench elsewhere', async ({
  page,
  context,
}) => {
  await pasteByKeys(page, sample('ticket-lookup/chat.json') + sample('ticket-lookup/mcp.log'));
  await expect(page.locator('.finding.selected')).toContainText('/status is "Open"');
  await page.keyboard.press('s');
  await expect(page.getByRole('button', { name: 'Copy link' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('Copied the link.');
  await expect(page.getByRole('dialog')).toContainText('Others paste the link into their own Callbench.');
  const link = await clipboardText(page);

  const theirs = await context.browser().newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  const teammate = await theirs.newPage();
  await open(teammate, page.url());
  await pasteByKeys(teammate, link.replace(page.url(), 'http://senders-laptop.invalid/'));
  await expectSummary(teammate, 3, 1);
  await expect(teammate.locator('.finding.selected')).toContainText('/status is "Open"');
  await theirs.close();
});

test('find what changed between a good run and a bad one', async ({ page }) => {
  await page.keyboard.press('5');
  await pasteByKeys(page, sample('prompt-before/chat.json'));
  await expect(page.getByText('1 source')).toBeVisible();
  await pasteByKeys(page, sample('prompt-after/chat.json'));
  await expect(page.getByTestId('diff-summary')).toContainText('1 newly fails');
  await expect(page.getByRole('button', { name: 'The calls first differ at call 2 of B' })).toBeVisible();
  const differences = page.getByRole('listbox', { name: 'Differences' });
  await expect(differences).toContainText('footwear');
  await page.keyboard.press('n');
  await page.keyboard.press('n');
  await expect(differences).toBeFocused();
  await expect(differences.getByRole('option', { selected: true })).toContainText('"too small" → "wrong_size"');
});

test("get an MCP server's tools accepted by OpenAI strict mode and Gemini", async ({ page }) => {
  await page.keyboard.press('6');
  await pasteByKeys(page, sample('library-catalog/tools-list.json'));
  async function convertedFor(target) {
    await runCommand(page, `Convert all tools for ${target}`);
    await expect(page.getByText(`8 of 8 tools pass the rules for ${target}`)).toBeVisible();
    await page.keyboard.press('c');
    await expect(page.getByText(`Copied the tools for ${target}.`)).toBeVisible();
    return JSON.parse(await clipboardText(page)).tools;
  }
  expect((await convertedFor('OpenAI strict')).map((tool) => tool.function.strict)).toEqual(Array(8).fill(true));
  const [{ functionDeclarations }] = await convertedFor('Gemini JSON Schema');
  expect(functionDeclarations).toHaveLength(8);
  expect(functionDeclarations[0].parametersJsonSchema.required).toEqual(['query']);
});
