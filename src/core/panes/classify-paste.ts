import { sourcePassage } from '../json/passage';
import { definitionsIn, looksLikeSchema } from './schema-slot';
import { unwrap } from './unwrap';

/** What a paste with no slot of its own is. `model` and `server` are definitions, by who is shown them. */
type PasteKind = 'value' | 'schema' | 'model' | 'server';

export function classifyPaste(text: string): PasteKind {
  const { roots } = unwrap(sourcePassage(text));
  if (roots.length === 0)
    return /"\$schema"\s*:|"type"\s*:\s*"object"\s*,\s*"properties"/.test(text) ? 'schema' : 'value';
  if (looksLikeSchema(roots[0]!)) return 'schema';
  // Data can hold something like {"type": "string"} too, so a definition needs a schema of an object.
  const found = (['input', 'output'] as const)
    .flatMap((side) => definitionsIn(roots, side))
    .find(({ side, schema }) => side ?? schema?.node.has('properties'));
  if (!found) return 'value';
  return found.side ?? (found.schema?.field === 'inputSchema' ? 'server' : 'model');
}
