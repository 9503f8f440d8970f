import { clipboardText, expect, loadSample, open, pasteOnPage, showPane, test } from './fixtures';

const toolRows = (page) => page.getByRole('listbox', { name: /^Tools/ }).getByRole('option');
const targetTab = (page, name) =>
  page.getByRole('tablist', { name: 'Convert for' }).getByRole('tab', { name, exact: true });
const listing = (tools) => JSON.stringify({ jsonrpc: '2.0', id: 1, result: { tools } });

async function copied(page, label) {
  await expect(page.getByRole('status').filter({ hasText: `the rules for ${label}` })).toBeVisible();
  await page.getByRole('button', { name: 'Copy', exact: true }).click();
  await expect(page.getByText(`Copied the tools for ${label}.`)).toBeVisible();
  return clipboardText(page);
}

test("one paste gets an MCP server's tools accepted by OpenAI strict and Gemini", async ({ page }) => {
  await open(page);
  const inputSchema = { type: 'object', properties: { path: { type: ['string', 'null'], format: 'uri' } } };
  await pasteOnPage(page, listing([{ name: 'files.read', description: 'Read a file.', inputSchema }]));
  await page.getByRole('button', { name: 'Open in Tools' }).click();
  await expect(toolRows(page).getByRole('img', { name: 'OpenAI strict rejected' })).toBeVisible();
  await expect(toolRows(page).getByRole('img', { name: 'MCP accepted' })).toBeVisible();
  await expect(page.getByText('Renamed the tool to "files_read"')).toBeVisible();
  expect(JSON.parse(await copied(page, 'OpenAI strict')).tools[0].function).toMatchObject({
    name: 'files_read',
    strict: true,
    parameters: { required: ['path'], additionalProperties: false },
  });
  await targetTab(page, 'Gemini parameters').click();
  const [declaration] = JSON.parse(await copied(page, 'Gemini parameters')).tools[0].functionDeclarations;
  expect(declaration.parameters.properties.path).toMatchObject({ type: 'STRING', nullable: true });
});

test('a tool shows its parameters and why it is rejected, and converts alone', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Library catalog');
  await page.getByRole('searchbox', { name: 'Filter tools' }).fill('reserve');
  await expect(toolRows(page)).toHaveCount(1);
  await toolRows(page).click();
  await expect(page.getByRole('row', { name: 'delivery.address.postcode string required' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Will it be accepted?' })).toContainText(
    'Rejected: the name has "." in it',
  );
  await page.getByRole('button', { name: 'Convert for OpenAI strict' }).click();
  const text = await copied(page, 'OpenAI strict');
  expect(JSON.parse(text).tools).toHaveLength(1);
  expect(text).toContain('9223372036854775807');
});

test('a definition that a later one replaced is marked', async ({ page }) => {
  await open(page);
  const find = (type) => ({ name: 'find', inputSchema: { type: 'object', properties: { id: { type } } } });
  await pasteOnPage(page, [listing([find('string')]), listing([find('integer')])].join('\n'));
  await showPane(page, 'Tools');
  await expect(toolRows(page)).toHaveText([/find earlier · MCP/, /find MCP/]);
});

test('a list of constraints that is too long says how many are omitted', async ({ page }) => {
  await open(page);
  const code = { anyOf: Array.from({ length: 23 }, (_, i) => ({ const: i })) };
  await pasteOnPage(page, listing([{ name: 'find', inputSchema: { type: 'object', properties: { code } } }]));
  await showPane(page, 'Tools');
  await toolRows(page).click();
  await expect(page.getByRole('row', { name: 'code' })).toContainText('and 3 more');
});

test('drift says which side is stricter, with a value that shows it', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Ticket lookup');
  await showPane(page, 'Tools');
  await toolRows(page).filter({ hasText: 'drift' }).filter({ hasText: '1 failed' }).first().click();
  const drift = page.getByRole('region', { name: 'Drift' });
  await expect(drift).toContainText('Only inputSchema has "enum"');
  await expect(drift).toContainText('Passes parameters, fails inputSchema: {');
});

test('cost sorts 1,000 tools, and ticked ones give the saving and the list', async ({ page }) => {
  await open(page);
  await showPane(page, 'Tools');
  await expect(page.getByRole('button', { name: 'Try a sample catalog' })).toBeVisible();
  const tools = Array.from({ length: 1000 }, (_, i) => ({
    name: `tool_${i}`,
    description: i === 700 ? 'A long story. <|endoftext|> '.repeat(20) : 'Short.',
    inputSchema: { type: 'object' },
  }));
  await pasteOnPage(page, listing(tools));
  await page.getByRole('tab', { name: 'Cost' }).click();
  await expect(page.getByText(/About [\d,]+ tokens in a request, for 1,000 tools/)).toBeVisible({ timeout: 30_000 });
  expect(await toolRows(page).count()).toBeLessThan(80);
  await toolRows(page).first().click();
  await page.keyboard.press('Space');
  await expect(page.getByText(/Keeping 1 tool saves [\d,]+ tokens \(99%\)/)).toBeVisible();
  await page.getByRole('button', { name: 'Copy allowed_tools' }).click();
  await expect.poll(() => clipboardText(page)).toBe('["tool_700"]');
});

test("ticks on a request's rows are used beside a listing, and survive a reload with the target", async ({ page }) => {
  await open(page);
  const schema = { type: 'object', properties: { query: { type: 'string' } } };
  const names = ['one', 'two', 'three', 'four', 'five', 'six'];
  const tools = names.slice(0, 3).map((name) => ({ type: 'function', function: { name, parameters: schema } }));
  const request = JSON.stringify({ model: 'local', messages: [{ role: 'user', content: 'Go.' }], tools });
  await pasteOnPage(page, `${listing(names.map((name) => ({ name, inputSchema: schema })))}\n${request}`);
  await showPane(page, 'Tools');
  await toolRows(page)
    .filter({ hasText: /two.*Chat/ })
    .getByTitle('Tick (Space)')
    .click();
  await targetTab(page, 'Anthropic').click();
  expect(JSON.parse(await copied(page, 'Anthropic')).tools).toMatchObject([{ name: 'two' }]);
  await page.reload();
  await expect(targetTab(page, 'Anthropic')).toHaveAttribute('aria-selected', 'true');
  expect(JSON.parse(await copied(page, 'Anthropic')).tools).toMatchObject([{ name: 'two' }]);
  await page.getByRole('tab', { name: 'Cost' }).click();
  await expect(page.getByText(/tokens in each request, for 3 tools/)).toBeVisible({ timeout: 30_000 });
  await expect(page.getByText(/Keeping 1 tool saves/)).toBeVisible();
  await expect(toolRows(page).filter({ hasText: 'not sent' })).toHaveCount(3);
});
