import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';

/** Allows the inline scripts of index.html, and no others, in its Content Security Policy. */
export function inlineScriptHashes(): Plugin {
  return {
    name: 'inline-script-hashes',
    transformIndexHtml: {
      order: 'post',
      handler(html) {
        // The HTML parser changes CRLF to LF before the browser computes the hash.
        const scripts = html.replaceAll('\r\n', '\n').match(/(?<=<script>).*?(?=<\/script>)/gs) ?? [];
        const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
        return html.replace("script-src 'self'", (directive) => [directive, ...hashes].join(' '));
      },
    },
  };
}
