// Takes the pictures of docs/tutorial.md. Run `npm run build` first.
import { chromium } from '@playwright/test';
import { chromiumPath, QUIET_FLAGS } from '../test/chromium.mjs';
import { followTutorial } from '../test/e2e/tutorial.mjs';

const browser = await chromium.launch({ executablePath: chromiumPath(), args: QUIET_FLAGS });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 760 }, serviceWorkers: 'block' });
  await followTutorial(page, async (name) => {
    await page.getByText('Watching.').waitFor({ state: 'hidden' });
    await page.screenshot({ path: `docs/tutorial/${name}.png`, animations: 'disabled' });
  });
} finally {
  await browser.close();
}
