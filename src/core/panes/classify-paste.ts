import { sourcePassage } from '../json/passage';
import { definitionsIn, looksLikeSchema } from './schema-slot';
import { unwrapSlot } from './unwrap';

/** `model` and `server` are tool definitions: one that a model was given, and one that an MCP server listed. */
type PasteKind = 'value' | 'schema' | 'model' | 'server';

/** Decides which editor gets a text that was pasted outside the editors. */
export function classifyPaste(text: string): PasteKind {
  const { roots } = unwrapSlot(sourcePassage(text));
  if (!roots[0]) return /"\$schema"\s*:|"type"\s*:\s*"object"\s*,\s*"properties"/.test(text) ? 'schema' : 'value';
  if (looksLikeSchema(roots[0])) return 'schema';
  // Data can also contain something like {"type": "string"}, so an unknown format must have an object's schema.
  const definition = (['input', 'output'] as const)
    .flatMap((direction) => definitionsIn(roots, direction))
    .find(({ side, schema }) => side ?? schema?.node.has('properties'));
  if (!definition) return 'value';
  return definition.side ?? (definition.schema?.field === 'inputSchema' ? 'server' : 'model');
}
