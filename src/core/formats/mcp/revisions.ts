/** MCP's revisions, named by the feature that each added. They are dates, so they can be compared as strings. */
export const REVISIONS = {
  batches: '2025-03-26',
  structuredContent: '2025-06-18',
  tasks: '2025-11-25',
  stateless: '2026-07-28',
} as const;

/** The revisions that the official clients accept in answer to `initialize`. The first was a preview. */
export const HANDSHAKE_REVISIONS = [
  '2024-10-07',
  '2024-11-05',
  REVISIONS.batches,
  REVISIONS.structuredContent,
  REVISIONS.tasks,
];

export const REVISION_KEY = 'io.modelcontextprotocol/protocolVersion';
export const CAPABILITIES_KEY = 'io.modelcontextprotocol/clientCapabilities';

/** Whether the revision is known, and is `first` or later. */
export function isAtLeast(revision: string | undefined, first: string): boolean {
  return revision !== undefined && /^\d/.test(revision) && revision >= first;
}

/** Whether the revision is known, and is older than `first`. */
export function isBefore(revision: string | undefined, first: string): boolean {
  return revision !== undefined && revision < first;
}
