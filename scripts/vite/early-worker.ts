import { posix } from 'node:path';
import type { Plugin } from 'vite';

/** Starts the first worker from index.html, so that its download does not wait for the page's script. */
export function startWorkerFromHtml(): Plugin {
  return {
    name: 'start-worker-from-html',
    apply: 'build',
    transformIndexHtml: {
      order: 'post',
      handler(html, { bundle = {} }) {
        const fileOf = (chunk: string): string => {
          const file = Object.keys(bundle).find((name) => new RegExp(`^assets/${chunk}-[\\w-]{8}\\.js$`).test(name));
          if (!file) throw new Error(`The build of the page's worker has no chunk "${chunk}".`);
          return file;
        };
        const entry = fileOf('main');
        // `ui/engine.ts` takes this worker. If it has failed by then, the page starts another and reports the error.
        const script = `self.firstWorker = new Worker('./${entry}', { type: 'module' }); firstWorker.onerror = () => delete self.firstWorker;`;
        // The worker would ask for these only after it has started and loaded its entry.
        const links = ['checker', 'error-messages'].map((chunk) => `<link rel="prefetch" href="./${fileOf(chunk)}" />`);
        // A script that follows a style sheet waits for it.
        return html
          .replace('</title>', `</title>\n    <script>${script}</script>`)
          .replace('</head>', `${links.join('')}</head>`);
      },
    },
  };
}

/** A worker has no `modulepreload`, so its entry also imports the imports of its chunks. This saves a round trip. */
export function hoistImports(): Plugin {
  return {
    name: 'hoist-imports',
    renderChunk(code, { isEntry, imports }, _options, { chunks }) {
      if (!isEntry) return undefined;
      const indirect = imports.flatMap((name) => chunks[name]?.imports ?? []);
      return { code: indirect.map((name) => `import './${posix.basename(name)}';`).join('') + code, map: null };
    },
  };
}
