import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { callbench } from '../cli/command';
import { audit, dropFile, expect, expectSummary, open, showPane, test } from './fixtures';

const CHAT = readFileSync('samples/knowledge-search/chat.json', 'utf8');
const openFile = (page, name, buffer) =>
  page.getByTestId('open-file').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });

/** A drop through the browser's own input, as from a file manager. */
async function dropFromDisk(page, paths) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
  const send = (type) => devtools.send('Input.dispatchDragEvent', { type, x: 20, y: 400, data });
  await send('dragEnter');
  await send('dragOver');
  await expect(page.getByRole('main')).toHaveClass('dragging');
  await send('drop');
  await expect(page.getByRole('main')).not.toHaveClass('dragging');
}

test('dropped files become the sources of one run, or the text of the open pane', async ({ page }) => {
  await open(page);
  await dropFromDisk(page, ['samples/ticket-lookup/chat.json', 'samples/ticket-lookup/mcp.log']);
  await expectSummary(page, 3, 1);
  await showPane(page, 'Format');
  await page.getByRole('textbox', { name: 'Input' }).waitFor();
  await dropFromDisk(page, ['samples/library-catalog/tools-list.json']);
  await expect(page.getByTestId('format-output')).toHaveAttribute('data-documents', '1');
  await showPane(page, 'Calls');
  await expectSummary(page, 3, 1);
});

test('a gzipped UTF-16 file is read, and one that unpacks past the limit is refused', async ({ page }) => {
  await open(page);
  await openFile(page, 'chat.json.gz', gzipSync(Buffer.from(`\ufeff${CHAT}`, 'utf16le').swap16()));
  await expectSummary(page, 2, 1);
  await openFile(page, 'huge.gz', gzipSync(Buffer.alloc(140 * 2 ** 20, ' '), { level: 1 }));
  await expect(page.getByText(/Cannot read huge\.gz.*at most 128 MB/)).toBeVisible({ timeout: 30_000 });
});

test('a dropped folder is read without its hidden files', async ({ page }, { outputDir }) => {
  mkdirSync(`${outputDir}/logs/old`, { recursive: true });
  writeFileSync(`${outputDir}/logs/old/chat.json`, CHAT);
  writeFileSync(`${outputDir}/logs/.hidden`, readFileSync('samples/clean-run/chat.json'));
  await open(page);
  await dropFromDisk(page, [`${outputDir}/logs`]);
  await expectSummary(page, 2, 1);
});

test('an HTML report shows text as text, runs no script, and reopens as a session', async ({ page }, { outputDir }) => {
  const markup = '</template><script>document.title=1</script><img src=x> \u202e';
  const message = JSON.stringify({ role: 'user', content: `${markup} password: Tr0ub4dor9x` });
  const html = callbench(['check', '-', '--format', 'html'], CHAT.replaceAll('"messages": [', `$&${message},`)).stdout;
  expect(html).not.toMatch(/<script|Tr0ub4dor9x|\u202e/);
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/report.html`, html);

  await page.goto(pathToFileURL(`${outputDir}/report.html`).href);
  await expect(page.getByText(markup.replace('\u202e', '\\u202e'))).toBeVisible();
  await expect(page.locator('meta[http-equiv]')).toHaveAttribute('content', /^default-src 'none'; (?!.*script)/);
  await page.getByRole('link').first().click();
  await expect(page.locator(':target')).toContainText('top_k');
  await audit(page, page.getByRole('heading', { level: 1, name: '1 error' }));

  await open(page);
  await dropFile(page.locator('body'), 'cut.html', html.slice(0, -100));
  await expect(page.getByText('This HTML report is cut short')).toBeVisible();
  await dropFile(page.locator('body'), 'report.html', html);
  await expectSummary(page, 2, 1);
  await expect(page.getByTestId('conversation')).toContainText('</template><script>');
});
