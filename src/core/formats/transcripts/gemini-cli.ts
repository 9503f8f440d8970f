import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { field, firstField, hasType, listOf, numberAt, stringAt } from '../common/fields';
import { messageSteps, resultStep, textSteps } from '../common/steps';
import type { Step, Usage } from '../events';
import { recordFormat, TRANSCRIPT_LINE, type ReaderHost, type RecordReader } from '../format';
import { readCall, readPart } from '../gemini/parts';
import type { RecordLocation } from '../origin';
import { GeminiCliStream } from './gemini-cli-stream';
import { TranscriptWriter } from './writer';

const isOtherMessage = hasType('user', 'info', 'error', 'warning');

/** A call's status is the only sign of a failure if its result is missing, or has the error as `output`. */
function resultsOf(call: JsonNode): Step[] {
  const hasFailed = /^(?:error|cancelled)$/.test(stringAt(call, 'status') ?? '');
  const parts = listOf(field(call, 'result')).flatMap((part) => readPart(part));
  const result = parts.find((step) => step.type === 'result');
  const id = stringAt(call, 'id');
  if (result) return [{ ...result, id, isError: result.isError || hasFailed }];
  const shown = firstField(call, 'result', 'resultDisplay');
  return shown || hasFailed ? [resultStep(call, id, stringAt(call, 'name'), shown, hasFailed)] : [];
}

function readModelMessage(message: JsonNode): Step[] {
  const calls = message.items('toolCalls');
  const content = messageSteps(message, 'assistant', field(message, 'content'), readPart);
  return [
    ...message.items('thoughts').flatMap((thought) => textSteps('reasoning', field(thought, 'description'))),
    ...content.filter(({ type }) => type === 'text' || calls.length === 0),
    ...calls.map(readCall),
    ...calls.flatMap(resultsOf),
  ];
}

function usageOf(tokens: JsonNode | undefined): Usage | undefined {
  const output = (numberAt(tokens, 'output') ?? 0) + (numberAt(tokens, 'thoughts') ?? 0);
  return tokens && { input: numberAt(tokens, 'input'), output, cached: numberAt(tokens, 'cached') };
}

/** Reads a chat file: one JSON object, or a header line and then one line for each change. */
class GeminiCliReader implements RecordReader {
  private session: { id: string | undefined } | undefined;
  /** By id. A message is written again each time it changes, so only its last copy is read. */
  private readonly messages = new Map<unknown, RecordLocation>();

  private readonly stream: GeminiCliStream;

  constructor(private readonly host: ReaderHost) {
    this.stream = new GeminiCliStream(host);
  }

  read(node: JsonNode, value: JsonObject): string | undefined {
    if (value.projectHash !== undefined && typeof value.sessionId === 'string') {
      if (this.session && value.sessionId !== this.session.id) this.flush();
      this.session = { id: value.sessionId };
      for (const message of node.items('messages')) this.remember(message);
      return 'transcript';
    }
    if (this.stream.read(node, value)) return TRANSCRIPT_LINE;
    const isMessage = value.type === 'gemini' || (this.session !== undefined && isOtherMessage(value));
    if (isMessage && value.content !== undefined) this.remember(node);
    else if (!this.session || (value.$set ?? value.$rewindTo) === undefined) return undefined;
    for (const message of node.get('$set')?.items('messages') ?? []) this.remember(message);
    return TRANSCRIPT_LINE;
  }

  flush(): void {
    const writer = new TranscriptWriter('gemini-cli', this.host, this.session?.id);
    let answeredIds = new Set<string | undefined>();
    for (const location of this.messages.values()) {
      const message = location.path.node;
      const [type, content] = [message.string('type'), field(message, 'content')];
      if (type === 'gemini') {
        const steps = readModelMessage(message);
        writer.add(location, steps, { model: stringAt(message, 'model'), usage: usageOf(field(message, 'tokens')) });
        writer.endReply();
        answeredIds = new Set(steps.flatMap((step) => (step.type === 'result' ? [step.id] : [])));
      } else if (type === 'user') {
        const isNew = (step: Step): boolean => step.type !== 'result' || !answeredIds.has(step.id);
        writer.add(location, messageSteps(message, 'user', content, readPart).filter(isNew));
      } else if (type === 'error') writer.addError(location, content);
    }
    this.stream.close();
    this.messages.clear();
    this.session = undefined;
  }

  private remember(message: JsonNode): void {
    this.messages.set(message.string('id') ?? message, this.host.locate(message));
  }
}

export const geminiCli = recordFormat('gemini-cli', 'Gemini CLI', (host) => new GeminiCliReader(host));
