import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/webdriver/*.test.ts'],
    reporters: 'verbose',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 200 } },
  },
});
