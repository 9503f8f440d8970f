import { defineConfig, type UserConfig } from 'vite';
import solid from 'vite-plugin-solid';

const page: UserConfig = {
  base: './',
  plugins: [solid()],
  worker: { format: 'es' },
  build: {
    target: 'es2023',
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4000,
  },
};

const command: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    target: 'node20',
    outDir: 'dist-cli',
    license: { fileName: 'licenses.md' },
    rolldownOptions: { input: { callbench: 'src/cli/main.ts' }, output: { chunkFileNames: '[name]-[hash].js' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : page));
