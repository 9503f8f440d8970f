import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/unit/**/*.test.ts', 'test/cli/**/*.test.ts'], testTimeout: 120_000 },
});
