import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isObject, type JsonObject } from '../../json/value';
import { readMessage } from '../anthropic/blocks';
import { field, stringAt } from '../common/fields';
import { readStop } from '../common/stops';
import { readUsage } from '../common/usage';
import { recordFormat, TRANSCRIPT_LINE, type ReaderHost, type RecordReader } from '../format';
import type { RecordLocation } from '../origin';
import { TranscriptWriter } from './writer';

/** A line of a session file, or of `--output-format stream-json`. */
function isLine({ type, message, sessionId, parentUuid, parent_tool_use_id, isSidechain }: JsonObject): boolean {
  if (message === undefined) return isSidechain !== undefined;
  // Other agents use the same keys around the messages of other formats.
  const isOwnMessage = isObject(message) && message.content !== undefined && message.tool_calls === undefined;
  const hasOwnKey = parentUuid !== undefined || sessionId !== undefined || parent_tool_use_id !== undefined;
  return isOwnMessage && hasOwnKey && (type === 'user' || type === 'assistant');
}

/** These lines have no message, and may come before the first line that has one. */
const isPreamble = ({ type, subtype, leafUuid, session_id }: JsonObject): boolean =>
  leafUuid !== undefined ||
  type === 'file-history-snapshot' ||
  type === 'queue-operation' ||
  (type === 'system' && subtype === 'init' && session_id !== undefined);

const sessionOf = (line: JsonNode): string | undefined => stringAt(line, 'sessionId');

class ClaudeCodeReader implements RecordReader {
  private readonly writers = new Map<string | undefined, TranscriptWriter>();
  private readonly sessions = new Set<string | undefined>();
  /** A resumed session repeats lines, and so does the progress report of a subagent. */
  private readonly seen = new Set<string>();
  /** By the uuid of a line. Early versions give a subagent no id, so the uuid of its first line is used. */
  private readonly unnamedAgents = new Map<string | undefined, string | undefined>();

  constructor(private readonly host: ReaderHost) {}

  read(line: JsonNode, value: JsonObject): string | undefined {
    if (typeof value.type !== 'string') return undefined;
    if (!isLine(value)) return isPreamble(value) || this.isSessionNote(line, value) ? TRANSCRIPT_LINE : undefined;
    const [session, location] = [sessionOf(line), this.host.locate(line)];
    if (session !== undefined) this.sessions.add(session);
    const progress = value.type === 'progress' ? line.object('data') : undefined;
    const subagentLine = progress?.object('message');
    if (!subagentLine) this.readLine(line, location, session, this.agentOf(line));
    else
      this.readLine(subagentLine, location, session, stringAt(progress, 'agentId') ?? line.string('parentToolUseID'));
    return TRANSCRIPT_LINE;
  }

  flush(): void {
    for (const writer of this.writers.values()) writer.close();
  }

  /** A title, a mode, the final result or a partial message of a known session. */
  private isSessionNote(line: JsonNode, { payload, request, message }: JsonObject): boolean {
    return (
      this.sessions.size > 0 && (payload ?? request ?? message) === undefined && this.sessions.has(sessionOf(line))
    );
  }

  private agentOf(line: JsonNode): string | undefined {
    const id = stringAt(line, 'agentId') ?? stringAt(line, 'parent_tool_use_id');
    const uuid = line.string('uuid');
    if (id !== undefined || uuid === undefined || line.get('isSidechain')?.value !== true) return id;
    const agent = this.unnamedAgents.get(line.string('parentUuid')) ?? uuid;
    this.unnamedAgents.set(uuid, agent);
    return agent;
  }

  private readLine(
    line: JsonNode,
    location: RecordLocation,
    session: string | undefined,
    agent: string | undefined,
  ): void {
    const [message, uuid] = [line.object('message'), line.string('uuid')];
    const name = `${session} ${agent}`;
    if (!message || (uuid !== undefined && this.seen.has(`${name} ${uuid}`))) return;
    this.seen.add(`${name} ${uuid}`);
    const writer = getOrCreate(
      this.writers,
      name,
      () => new TranscriptWriter('claude-code', this.host, session, agent),
    );
    const steps = readMessage(message, stringAt(message, 'role') ?? line.string('type'));
    if (line.get('isApiErrorMessage')?.value === true && writer.addError(location, steps[0]?.node)) return;
    writer.add(location, steps, {
      id: stringAt(message, 'id'),
      model: stringAt(message, 'model'),
      stop: readStop(field(message, 'stop_reason')),
      usage: readUsage(message),
    });
  }
}

export const claudeCode = recordFormat('claude-code', 'Claude Code', (host) => new ClaudeCodeReader(host));
