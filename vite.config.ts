import { defineConfig, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import solid from 'vite-plugin-solid';
import { hoistImports, startWorkerFromHtml } from './scripts/vite/early-worker.ts';
import { inlineScriptHashes } from './scripts/vite/inline-script-hashes.ts';
import { wrapImports } from './scripts/vite/wrap-imports.ts';
import { manualSections } from './scripts/vite/manual-sections.ts';
import { parsePublicUrl } from './src/core/session/public-url.ts';

const offline = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'src/service-worker',
  filename: 'sw.ts',
  // The page registers the service worker itself when it is idle, and asks before each update.
  injectRegister: false,
  registerType: 'prompt',
  includeManifestIcons: false,
  manifest: {
    name: 'Callbench',
    short_name: 'Callbench',
    description: 'Paste LLM tool calls or MCP traffic, and see what failed and why.',
    theme_color: '#4f54d6',
    background_color: '#f7f7f9',
    icons: [
      { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
      { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
      { src: 'icon-maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
    ],
    file_handlers: [{ action: './', accept: { 'application/json': ['.json'], 'application/jsonl': ['.jsonl'] } }],
  },
  injectManifest: {
    rollupFormat: 'iife',
    globPatterns: ['**/*'],
    globIgnores: ['licenses.md', 'manifest.webmanifest'],
    maximumFileSizeToCacheInBytes: 16 * 1024 * 1024,
  },
});

/** By default the bundler makes a file for each module that two panes share, and each file costs a request. */
const CHUNKS = [
  { name: 'first-paint', tags: ['$initial' as const] },
  { name: 'calls', test: /src\/ui\/(?:calls\/|saving\/(?!SessionList)|parts\/(?!FixView)).*\.tsx?$/ },
];

const WORKER_CHUNKS = [
  // WebKit runs a worker's entry again when a chunk imports it, so the entry must contain no shared code.
  { name: 'checker', tags: ['$initial' as const], test: /^(?!.*src\/worker\/main\.ts$)/ },
  // The readers and their rules are needed together, so they take one request.
  { name: 'error-messages', test: /src\/core\/.*error-messages\// },
];

const publicUrl = process.env.CALLBENCH_PUBLIC_URL;

const page: UserConfig = {
  base: './',
  define: { BUILD_PUBLIC_URL: JSON.stringify(publicUrl ? parsePublicUrl('CALLBENCH_PUBLIC_URL', publicUrl) : '') },
  plugins: [
    solid(),
    wrapImports('ui/load-chunk.ts'),
    startWorkerFromHtml(),
    inlineScriptHashes(),
    manualSections,
    offline,
  ],
  worker: {
    format: 'es',
    plugins: () => [wrapImports('worker/load-chunk.ts'), hoistImports()],
    rolldownOptions: { output: { codeSplitting: { groups: WORKER_CHUNKS } } },
  },
  build: {
    target: 'es2023',
    license: { fileName: 'licenses.md' },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4000,
    rolldownOptions: { output: { codeSplitting: { groups: CHUNKS } } },
  },
};

const command: UserConfig = {
  publicDir: false,
  // In Node, the browser entry has the tables of all legacy encodings, which slow every start.
  resolve: { alias: { '@exodus/bytes/encoding-browser.js': '@exodus/bytes/encoding-lite.js' } },
  ssr: { noExternal: true },
  build: {
    target: 'node20',
    outDir: 'dist-cli',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: {
        callbench: 'src/cli/main.ts',
        thread: 'src/cli/thread.ts',
        'stream-thread': 'src/cli/stream/thread.ts',
        index: 'src/library/index.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : page));
