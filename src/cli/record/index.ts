import { InputError } from '../../core/limits';
import { RecordFile } from './record-file';

interface RecordOptions {
  out?: string;
  upstream?: string;
  port?: string;
}

/** Tells apart the recorders that share a file. It is not a secret. */
const recorderId = (): string => Math.random().toString(36).slice(2, 10);

/** `callbench record`. Each mode is imported alone, because an MCP client waits for the start. */
export async function record([command, ...args]: string[], { out, upstream, port }: RecordOptions): Promise<number> {
  if (!out) throw new InputError('Name the file to write: callbench record --out FILE.');
  if (command !== undefined && upstream === undefined && port === undefined)
    return (await import('./stdio')).recordStdio(new RecordFile(out), recorderId(), command, args);
  if (command !== undefined || upstream === undefined)
    throw new InputError("Give either a server's command after --, or --upstream URL with an optional --port.");
  if (!/^https?:\/\//i.test(upstream) || !URL.canParse(upstream))
    throw new InputError('--upstream takes a URL that starts with http:// or https://.');
  return (await import('./proxy')).recordHttp(new RecordFile(out), recorderId(), new URL(upstream), port);
}
