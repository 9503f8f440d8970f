import type { JsonNode } from '../../json/node';
import type { Passage } from '../../json/passage';
import { mayContainDocument, readText } from '../../read';
import type { ProviderError } from './provider-error';
import { readProviderError } from './index';
import { ERROR_PATTERNS } from './text-patterns';

/** Bounds the search through an error's data, and through strings inside strings. */
const MAX_SEARCHED_NODES = 100;

function documentsIn(text: Passage | undefined): JsonNode[] {
  if (!text || !mayContainDocument(text.text, ERROR_PATTERNS)) return [];
  return readText(text, ERROR_PATTERNS).documents.map(({ node }) => node);
}

/** A provider's error with a known cause, anywhere inside the error of a program that called the provider. */
export function findQuotedError(failure: JsonNode): ProviderError | undefined {
  const nodes = [failure];
  for (const node of nodes) {
    const error = readProviderError(node);
    if (error?.causes.length) return error;
    const room = MAX_SEARCHED_NODES - nodes.length;
    if (room > 0)
      nodes.push(...(typeof node.value === 'string' ? documentsIn(node.content()) : node.children()).slice(0, room));
  }
  return undefined;
}
