import { JsonNode } from '../json/node';
import { secretsOfQuotes } from '../reports/masking';
import type { Analysis } from '../rules/analysis';
import type { Call } from '../run/run';
import { createTextMasker } from '../session/masks/text-masker';
import { versionsOf, type VersionId } from './arguments';
import { curlCommand } from './curl';
import { destinationOf } from './destination';
import { inspectorCommand } from './inspector';
import { toolsCallMessage, type ReplayRequest, type ReplayText } from './request';

export type ReplayForm = 'message' | 'inspector' | 'curl';

export interface ReplayOptions {
  form: ReplayForm;
  /** If the call has no such version, the one that was sent is used. */
  version?: VersionId;
  /** A URL, or the command of a stdio server. */
  server?: string;
  /** Keeps the arguments exact, also if they contain a secret. */
  isUnmasked?: boolean;
  /** More texts to mask. */
  addedMasks?: readonly string[];
}

export interface Replay extends ReplayText {
  version: VersionId;
  versions: VersionId[];
  /** Whether masking changes the arguments. */
  hasSecrets: boolean;
}

const WRITERS: Record<ReplayForm, (request: ReplayRequest) => ReplayText> = {
  message: (request) => ({ text: toolsCallMessage(request), notes: [] }),
  inspector: inspectorCommand,
  curl: curlCommand,
};

/** Writes a call so that it can be sent to its MCP server again. */
export async function writeReplay(analysis: Analysis, call: Call, options: ReplayOptions): Promise<Replay> {
  const all = await versionsOf(analysis, call);
  const { id, payload, isStillInvalid } = all.find((version) => version.id === options.version) ?? all[0];
  const choices = { version: id, versions: all.map((version) => version.id) };
  const refuse = (reason: string): Replay => ({ ...choices, hasSecrets: false, notes: [reason] });
  if (payload.hasGap) return refuse('The paste leaves part of the arguments out, so they cannot be sent again.');
  if (!payload.node) return refuse('These arguments are not JSON, so they cannot be in a tools/call message.');

  const exact = payload.node.text;
  const address = call.server?.invocation.session.address ?? call.serverTool?.server ?? '';
  const search = { texts: [exact, address], added: options.addedMasks, traffic: analysis };
  const mask = createTextMasker(
    secretsOfQuotes(analysis.sources, () => ({ spans: [call.arguments.span()], texts: [] }), search),
  );
  const masked = mask(exact);
  const hasSecrets = masked !== exact;
  const sent = options.isUnmasked ? payload.node : JsonNode.parse(masked);
  if (!(sent instanceof JsonNode)) return { ...refuse('With the masks, the arguments are not JSON.'), hasSecrets };

  const { text, notes } = WRITERS[options.form]({
    name: call.server?.invocation.name ?? call.serverTool?.name ?? call.name,
    arguments: sent,
    inputSchema: (call.serverTool ?? call.modelTool)?.input?.node,
    destination: destinationOf(analysis, call, options.server?.trim() ?? '', mask),
  });
  if (isStillInvalid) notes.unshift('These arguments still fail the schema: some findings have no fix.');
  return { ...choices, hasSecrets, text, notes };
}
