import type { CallChecks } from './checks';

/** `short` is the heading of the check's column in the list. */
export const CHECK_LABELS: Record<keyof CallChecks, { title: string; short: string }> = {
  json: { title: 'JSON', short: 'JSON' },
  parameters: { title: "Model's schema", short: 'Model' },
  inputSchema: { title: "Server's schema", short: 'Server' },
  outputSchema: { title: 'Output schema', short: 'Output' },
};
