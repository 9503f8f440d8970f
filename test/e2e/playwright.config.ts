import { defineConfig } from '@playwright/test';
import { chromiumPath, QUIET_FLAGS } from '../chromium.mjs';

export default defineConfig({
  outputDir: '../../test-results',
  reporter: 'list',
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // A test that fails once fails the run, so that a flaky one gets fixed.
  retries: 0,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // A fresh profile would fill the offline cache in every test. The tests of offline use turn it back on.
    serviceWorkers: 'block',
    launchOptions: { executablePath: chromiumPath(), args: QUIET_FLAGS },
  },
});
