import { normalizePath, Visitor, type Plugin } from 'vite';
import { fileURLToPath } from 'node:url';

const SOURCE = normalizePath(fileURLToPath(new URL('../../src/', import.meta.url)));

/**
 * Rewrites each `import(x)` in `src` to `loadChunk(() => import(x))`, so that no failed download goes unreported.
 * `loader` is the module in `src` that exports `loadChunk`.
 */
export function wrapImports(loader: string): Plugin {
  return {
    name: 'wrap-imports',
    apply: 'build',
    // After TypeScript, JSX and `import.meta.glob` are compiled.
    enforce: 'post',
    transform: {
      filter: { id: /\.tsx?$/, code: 'import(' },
      handler(code, id) {
        if (!id.startsWith(SOURCE)) return undefined;
        const imports: { start: number; end: number }[] = [];
        new Visitor({ ImportExpression: (node) => imports.push(node) }).visit(this.parse(code));
        const wrapped = imports.reduceRight(
          (text, { start, end }) =>
            `${text.slice(0, start)}__loadChunk(() => ${text.slice(start, end)})${text.slice(end)}`,
          code,
        );
        return {
          code: `import { loadChunk as __loadChunk } from ${JSON.stringify(SOURCE + loader)};${wrapped}`,
          map: null,
        };
      },
    },
  };
}
